#include "edgemill/ir/lowering/lower.h"

#include "edgemill/ir/dataflow/verify.h"
#include "edgemill/ir/lowering/arguments.h"
#include "edgemill/ir/lowering/control_wires.h"
#include "edgemill/ir/lowering/floorplan.h"
#include "edgemill/ir/lowering/streams.h"
#include "edgemill/ir/schedule/resolve.h"
#include "edgemill/support/error.h"

namespace edgemill::ir {

Dataflow Lower(const Program& program, const ScheduleRequest& request, const Board& board) {
  Dataflow design{.program = program, .schedule = Resolve(request, program, board)};
  const EngineProgram plan = PlanEngineProgram(program, design.schedule);
  const Floorplan floorplan = PlanFloor(plan, design.schedule, board);
  design.schedule.chip_vertices = floorplan.chip_vertices;
  design.rams = floorplan.rams;

  const EngineKernels kernels(plan, design.schedule);
  design.kernels = kernels.Pipelined(design.schedule.clock_mhz);
  design.host = DescribeHost(plan, kernels.arguments);
  design.remarks = plan.remarks;
  AddPipelines(design, plan, kernels, floorplan);
  AddControl(design, kernels);
  Verify(design);
  return design;
}

uint32_t ChipVertices(const Program& program, const ScheduleRequest& request, const Board& board) {
  const Schedule schedule = Resolve(request, program, board);
  try {
    return PlanFloor(PlanEngineProgram(program, schedule), schedule, board).chip_vertices;
  } catch (const UserError&) {
    return 0;
  }
}

}  // namespace edgemill::ir
