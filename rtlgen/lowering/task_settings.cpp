#include "rtlgen/lowering/task_settings.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum StateField::Role;
using HostRole = Argument::Role;

constexpr Bits kCostOfAnExtraTask = 64;  // On each pipeline, in the units of a frontier's cost.

void PointAtBuffers(ControlSteps& steps, const Task& task, uint32_t pipeline, NodeId listed) {
  const auto point = [&](StateField::Role role, bool used, HostRole source, uint32_t index) {
    steps.Write({role, pipeline}, used ? steps.Given({source, index, 0, pipeline}) : steps.Constant({role}, 0));
  };
  const auto direction = static_cast<uint32_t>(task.sweep.direction);
  const uint32_t list = task.ReadsEdges() && !task.is_push ? direction : kNoDirection;
  steps.Write({kBlockCount}, steps.Given({HostRole::kBlockCount, list}));
  point(kBlocksAddress, true, HostRole::kBlocks, list);
  point(kColumnAddress, task.loaded_column || task.saved_column,
        task.saved_column ? HostRole::kSavedColumn : HostRole::kLoadedColumn,
        task.saved_column.value_or(task.loaded_column.value_or(0)));
  point(kOffsetsAddress, task.ReadsEdges(), task.is_push ? HostRole::kRowOffsets : HostRole::kOffsets, direction);
  point(kNeighborAddress, task.ReadsEdges(), HostRole::kNeighbors, direction);
  point(kNeighborBeats, task.ReadsEdges(), HostRole::kNeighborBeats, direction);
  point(kWeightAddress, task.reads_weights, HostRole::kWeights, direction);
  point(kWeightBeats, task.reads_weights, HostRole::kWeightBeats, direction);
  if (!task.savings.pushes) return;
  const StateField offsets{kOffsetsAddress, pipeline};
  steps.Write(offsets,
              steps.Select(listed, steps.Given({HostRole::kRowOffsets, direction, 0, pipeline}), steps.Read(offsets)));
}

}  // namespace

NodeId IsInPlace(ControlSteps& steps, const Task& task) {
  const bool may_wait = task.savings.in_place && (task.savings.pushes || task.is_push);
  return may_wait ? steps.Read({kGoneInPlace}) : steps.Flag(task.savings.in_place);
}

NodeId StartsInPlace(ControlSteps& steps) {
  const Type count = UIntType(32);
  const NodeId quarter = steps.Nodes().Apply(Op::kShiftRight, count,
                                             {steps.Given({HostRole::kEdgeCount}), steps.Nodes().Constant(count, 2)});
  return steps.Test(Op::kLess, steps.Given({HostRole::kVertexCount}), quarter);
}

void ConfigureTask(ControlSteps& steps, const EngineProgram& plan, const Schedule& schedule, uint32_t index,
                   const Loop* loop) {
  const Task& task = plan.tasks[index];
  // A sweep is listed when the task before it was a push.
  const NodeId listed = task.savings.pushes ? steps.Read({kHasPushed}) : steps.Flag(task.is_push);
  steps.Write({kTask}, steps.Constant({kTask}, index));
  steps.Write({kListed}, listed);
  steps.Write({kInPlace}, IsInPlace(steps, task));
  steps.Write({kSettles}, task.savings.skips_settled ? listed : steps.Flag(false));
  steps.Write({kSkips}, task.savings.skips_blocks ? steps.Test(Op::kLess, steps.Nodes().Constant(UIntType(32), 0),
                                                               steps.Read({kVariable, loop->counter}))
                                                  : steps.Flag(false));
  for (const auto& [role, on] : {std::pair{kIsFirst, index == 0},
                                 {kLoads, task.loaded_column.has_value()},
                                 {kSaves, task.saved_column.has_value()},
                                 {kReadsEdges, task.ReadsEdges()},
                                 {kReadsWeights, task.reads_weights},
                                 {kReadsNeighbors, task.reads_neighbors},
                                 {kWritesCache, task.writes_cache},

                                 {kPushes, task.is_push},
                                 {kRepeats, task.repeats}}) {
    steps.Write({role}, steps.Flag(on));
  }
  for (uint32_t pipeline = 0; pipeline < schedule.channels; ++pipeline) PointAtBuffers(steps, task, pipeline, listed);
}

// A unit of cost takes about as long as 2 * edge_lanes edges of a full sweep, in which a vertex counts as three
// edges. The bound on the cost also keeps the frontier within its queues.
NodeId IsFrontierSmall(ControlSteps& steps, const EngineProgram& plan, const Schedule& schedule, const Task& pull) {
  const Type type = plan.program.variables[pull.frontier_cost].type;
  const auto number = [&](Bits value) { return steps.Nodes().Constant(type, value); };
  const auto apply = [&](Op op, NodeId a, NodeId b) { return steps.Nodes().Apply(op, type, {a, b}); };
  const auto count = [&](HostRole role) { return steps.Nodes().Apply(Op::kCast, type, {steps.Given({role})}); };
  const NodeId edges =
      apply(Op::kShiftLeft, count(HostRole::kEdgeCount), number(pull.sweep.direction == Direction::kBoth ? 1 : 0));
  const NodeId vertices = count(HostRole::kVertexCount);
  const NodeId sweep = apply(Op::kAdd, apply(Op::kAdd, edges, vertices), apply(Op::kShiftLeft, vertices, number(1)));
  const NodeId budget = apply(Op::kShiftRight, sweep, number(schedule.LaneBits() + 1));
  const NodeId cost = steps.Read({kVariable, pull.frontier_cost});
  const NodeId pays =
      steps.Test(Op::kLess, apply(Op::kAdd, cost, number(kCostOfAnExtraTask * schedule.channels)), budget);
  const NodeId fits = steps.Test(Op::kLessEqual, cost, number(kPushCostOfVertex * kFrontierVertices));
  return steps.Test(Op::kAnd, steps.Test(Op::kAnd, pays, fits), steps.Test(Op::kNot, steps.IsPartitioned()));
}

}  // namespace edgemill::rtlgen
