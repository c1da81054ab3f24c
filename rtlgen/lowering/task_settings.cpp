#include "edgemill/ir/lowering/pass_settings.h"

namespace edgemill::ir {
namespace {

using enum StateField::Role;
using HostRole = Argument::Role;

constexpr Bits kCostOfAnExtraPass = 64;  // On each pipeline, in the units of a frontier's cost.

void PointAtBuffers(ControlSteps& steps, const Pass& pass, uint32_t pipeline, NodeId listed) {
  const auto point = [&](StateField::Role role, bool used, HostRole source, uint32_t index) {
    steps.Write({role, pipeline}, used ? steps.Given({source, index, 0, pipeline}) : steps.Constant({role}, 0));
  };
  const auto direction = static_cast<uint32_t>(pass.sweep.direction);
  const uint32_t list = pass.ReadsEdges() && !pass.is_push ? direction : kNoDirection;
  steps.Write({kBlockCount}, steps.Given({HostRole::kBlockCount, list}));
  point(kBlocksAddress, true, HostRole::kBlocks, list);
  point(kColumnAddress, pass.loaded_column || pass.saved_column,
        pass.saved_column ? HostRole::kSavedColumn : HostRole::kLoadedColumn,
        pass.saved_column.value_or(pass.loaded_column.value_or(0)));
  point(kOffsetsAddress, pass.ReadsEdges(), pass.is_push ? HostRole::kRowOffsets : HostRole::kOffsets, direction);
  point(kNeighborAddress, pass.ReadsEdges(), HostRole::kNeighbors, direction);
  point(kNeighborBeats, pass.ReadsEdges(), HostRole::kNeighborBeats, direction);
  point(kWeightAddress, pass.reads_weights, HostRole::kWeights, direction);
  point(kWeightBeats, pass.reads_weights, HostRole::kWeightBeats, direction);
  if (!pass.savings.pushes) return;
  const StateField offsets{kOffsetsAddress, pipeline};
  steps.Write(offsets,
              steps.Select(listed, steps.Given({HostRole::kRowOffsets, direction, 0, pipeline}), steps.Read(offsets)));
}

}  // namespace

NodeId IsInPlace(ControlSteps& steps, const Pass& pass) {
  const bool may_wait = pass.savings.in_place && (pass.savings.pushes || pass.is_push);
  return may_wait ? steps.Read({kGoneInPlace}) : steps.Flag(pass.savings.in_place);
}

NodeId StartsInPlace(ControlSteps& steps) {
  const Type count = UIntType(32);
  const NodeId quarter = steps.Nodes().Apply(Op::kShiftRight, count,
                                             {steps.Given({HostRole::kEdgeCount}), steps.Nodes().Constant(count, 2)});
  return steps.Test(Op::kLess, steps.Given({HostRole::kVertexCount}), quarter);
}

void ConfigurePass(ControlSteps& steps, const EngineProgram& plan, const Schedule& schedule, uint32_t index,
                   const Loop* loop) {
  const Pass& pass = plan.passes[index];
  // A sweep is listed when the pass before it was a push.
  const NodeId listed = pass.savings.pushes ? steps.Read({kHasPushed}) : steps.Flag(pass.is_push);
  steps.Write({kPass}, steps.Constant({kPass}, index));
  steps.Write({kListed}, listed);
  steps.Write({kInPlace}, IsInPlace(steps, pass));
  steps.Write({kSettles}, pass.savings.skips_settled ? listed : steps.Flag(false));
  steps.Write({kSkips}, pass.savings.skips_blocks ? steps.Test(Op::kLess, steps.Nodes().Constant(UIntType(32), 0),
                                                               steps.Read({kVariable, loop->counter}))
                                                  : steps.Flag(false));
  for (const auto& [role, on] : {std::pair{kIsFirst, index == 0},
                                 {kLoads, pass.loaded_column.has_value()},
                                 {kSaves, pass.saved_column.has_value()},
                                 {kReadsEdges, pass.ReadsEdges()},
                                 {kReadsWeights, pass.reads_weights},
                                 {kReadsNeighbors, pass.reads_neighbors},
                                 {kWritesCache, pass.writes_cache},

                                 {kPushes, pass.is_push},
                                 {kRepeats, pass.repeats}}) {
    steps.Write({role}, steps.Flag(on));
  }
  for (uint32_t pipeline = 0; pipeline < schedule.channels; ++pipeline) PointAtBuffers(steps, pass, pipeline, listed);
}

// A unit of cost takes about as long as 2 * edge_lanes edges of a full sweep, in which a vertex counts as three
// edges. The bound on the cost also keeps the frontier within its queues.
NodeId IsFrontierSmall(ControlSteps& steps, const EngineProgram& plan, const Schedule& schedule, const Pass& pull) {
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
      steps.Test(Op::kLess, apply(Op::kAdd, cost, number(kCostOfAnExtraPass * schedule.channels)), budget);
  const NodeId fits = steps.Test(Op::kLessEqual, cost, number(kPushCostOfVertex * kFrontierVertices));
  return steps.Test(Op::kAnd, steps.Test(Op::kAnd, pays, fits), steps.Test(Op::kNot, steps.IsPartitioned()));
}

}  // namespace edgemill::ir
