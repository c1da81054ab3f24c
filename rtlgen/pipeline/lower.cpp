#include "rtlgen/pipeline/lower.h"

#include "edgemill/support/error.h"
#include "ir/dataflow/verify.h"
#include "ir/schedule/resolve.h"
#include "rtlgen/lowering/arguments.h"
#include "rtlgen/pipeline/engine.h"
#include "rtlgen/pipeline/floorplan.h"

namespace edgemill::rtlgen {
using namespace ir;

Dataflow Lower(const Program& program, const ScheduleRequest& request, const target::Board& board) {
  Dataflow design{.program = program, .schedule = Resolve(request, program, board), .target = board};
  const EngineProgram plan = PlanEngineProgram(program, design.schedule, board.beat);
  const Floorplan floorplan = PlanFloor(plan, design.schedule, board);
  design.schedule.chip_vertices = floorplan.chip_vertices;
  design.rams = floorplan.rams;

  const EngineKernels kernels(plan, design.schedule);
  design.kernels = kernels.Pipelined(design.schedule.clock_mhz);
  design.host = DescribeHost(plan, kernels.arguments);
  design.remarks = plan.remarks;

  const Shape shape{design, plan, kernels};
  std::vector<Pipeline> pipelines;
  for (uint32_t p = 0; p < design.schedule.channels; ++p)
    pipelines.push_back({{design, shape, floorplan.dies[p], p}, floorplan.update_dies[p]});
  LinkStreams(pipelines);
  const Engine engine{{design, shape, floorplan.dies[0]}, std::move(pipelines)};
  WireControl(engine, AddControlPort(engine));
  Verify(design);
  return design;
}

uint32_t ChipVertices(const Program& program, const ScheduleRequest& request, const target::Board& board) {
  const Schedule schedule = Resolve(request, program, board);
  try {
    return PlanFloor(PlanEngineProgram(program, schedule, board.beat), schedule, board).chip_vertices;
  } catch (const UserError&) {
    return 0;
  }
}

}  // namespace edgemill::rtlgen
