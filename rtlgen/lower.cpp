#include "rtlgen/lower.h"

#include "edgemill/support/error.h"
#include "ir/dataflow/verify.h"
#include "ir/schedule/resolve.h"
#include "rtlgen/lowering/arguments.h"
#include "rtlgen/pipeline/floorplan.h"
#include "rtlgen/pipeline/pipeline.h"
#include "rtlgen/scheduled/engine.h"
#include "rtlgen/scheduled/floorplan.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

TaskFacts DescribeTask(const Task& task, const EngineProgram& plan, size_t own_properties) {
  TaskFacts facts{task.serves, task.is_the_sweep, task.in_place};
  for (const Update& update : task.sweep.updates) {
    const bool is_state = std::ranges::count(plan.stored, update.property) > 0;
    const std::vector<PropertyId>& held = is_state ? plan.stored : plan.cached;
    const auto place = std::ranges::find(held, update.property);
    if (update.property >= own_properties || place == held.end()) continue;
    const int offset = place == held.begin() ? 0 : BusWidth(plan.BusOf({held.begin(), place}));
    facts.writes.push_back({update.property, is_state, offset});
  }
  return facts;
}

EngineKernels AddKernels(Dataflow& design, const EngineProgram& plan) {
  EngineKernels kernels(plan, design.schedule, design.target.beat);
  design.kernels = kernels.Pipelined(design.schedule);
  design.host = DescribeHost(plan, kernels.arguments);
  design.remarks = plan.remarks;
  design.run = {.state = kernels.control.fields};
  for (const Task& task : plan.tasks)
    design.run.tasks.push_back(DescribeTask(task, plan, design.program.properties.size()));
  if (!plan.is_scheduled) return kernels;
  // As em_accumulator_bank and em_piece_join require.
  const int latency = KernelOf(design, KernelRole::kAccumulate).latency;
  design.host.hazard = latency + 3;
  design.host.piece_distance = latency + 2;
  return kernels;
}

void AddPipeline(Dataflow& design, const EngineProgram& plan, const target::Board& board) {
  const Floorplan floorplan = PlanFloor(plan, design.schedule, board);
  design.schedule.chip_vertices = floorplan.chip_vertices;
  design.rams = floorplan.rams;
  const EngineKernels kernels = AddKernels(design, plan);
  const PipelineShape shape{{design, plan, kernels}};
  const Pipeline pipeline{{design, shape, floorplan.die, 0}};
  LinkStreams(pipeline);
  WireControl({{design, shape, floorplan.die}}, pipeline);
}

void AddScheduledEngines(Dataflow& design, const EngineProgram& plan, const target::Board& board) {
  const EngineKernels kernels = AddKernels(design, plan);
  const EnginePlaces places = PlanEngines(design, plan, kernels, board);
  const FrontierShape shape{{{design, plan, kernels}}};
  std::vector<ScheduledEngine> engines;
  for (uint32_t e = 0; e < design.schedule.channels; ++e)
    engines.push_back({{design, shape, places.engines[e].die, e}, places.engines[e].accumulators_die});
  LinkStreams(engines);
  const Assembly assembly{{design, shape, places.controller_die}};
  WireControl(assembly, engines);
  design.facts = FactsOf(assembly.controller, engines);
}

}  // namespace

Dataflow Lower(const Program& program, const ScheduleRequest& request, const target::Board& board) {
  Dataflow design{.program = program, .schedule = Resolve(request, program, board), .target = board};
  const EngineProgram plan = PlanEngineProgram(program, design.schedule);
  (design.schedule.IsScheduled() ? AddScheduledEngines : AddPipeline)(design, plan, board);
  Verify(design);
  return design;
}

uint32_t ChipVertices(const Program& program, const ScheduleRequest& request, const target::Board& board) {
  Dataflow design{.program = program, .schedule = Resolve(request, program, board), .target = board};
  // The proofs take too long to repeat for each pass, and no pass changes what tracking a frontier costs by much.
  design.schedule.in_place = design.schedule.skip_blocks = design.schedule.push = design.schedule.skip_settled = Off;
  try {
    const EngineProgram plan = PlanEngineProgram(program, design.schedule);
    if (!plan.is_scheduled) return PlanFloor(plan, design.schedule, board).chip_vertices;
    PlanEngines(design, plan, AddKernels(design, plan), board);
    return design.schedule.chip_vertices;
  } catch (const UserError&) {
    return 0;
  }
}

}  // namespace edgemill::rtlgen
