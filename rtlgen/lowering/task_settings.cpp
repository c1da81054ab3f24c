#include "rtlgen/lowering/task_settings.h"

#include <algorithm>
#include <functional>

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum StateField::Role;
using HostRole = Argument::Role;

constexpr Bits kCostOfAnExtraTask = 64;  // On each pipeline, in the units of a frontier's cost.

// Sets one pipeline's field to one of the host's registers, or to 0 if the task has no use for it.
struct Pointer {
  ControlSteps& steps;
  uint32_t pipeline;

  void operator()(StateField::Role role, bool used, HostRole source, uint32_t index) const {
    steps.Write({role, pipeline}, used ? steps.Given({source, index, 0, pipeline}) : steps.Constant({role}, 0));
  }
  void AtColumn(const Task& task) const {
    (*this)(kColumnAddress, task.loaded_column || task.saved_column,
            task.saved_column ? HostRole::kSavedColumn : HostRole::kLoadedColumn,
            task.saved_column.value_or(task.loaded_column.value_or(0)));
  }
  void AtEdges(const Task& task) const {
    const auto direction = static_cast<uint32_t>(task.sweep.direction);
    (*this)(kNeighborAddress, task.ReadsEdges(), HostRole::kNeighbors, direction);
    (*this)(kNeighborBeats, task.ReadsEdges(), HostRole::kNeighborBeats, direction);
    (*this)(kWeightAddress, task.reads_weights, HostRole::kWeights, direction);
    (*this)(kWeightBeats, task.reads_weights, HostRole::kWeightBeats, direction);
  }
};

void PointAtBuffers(ControlSteps& steps, const Task& task, uint32_t pipeline, NodeId listed) {
  const Pointer point{steps, pipeline};
  const auto direction = static_cast<uint32_t>(task.sweep.direction);
  const uint32_t list = task.ReadsEdges() && !task.is_push ? direction : kNoDirection;
  steps.Write({kBlockCount}, steps.Given({HostRole::kBlockCount, list}));
  point(kBlocksAddress, true, HostRole::kBlocks, list);
  point.AtColumn(task);
  point(kOffsetsAddress, task.ReadsEdges(), task.is_push ? HostRole::kRowOffsets : HostRole::kOffsets, direction);
  point.AtEdges(task);
  if (!task.savings.pushes) return;
  const StateField offsets{kOffsetsAddress, pipeline};
  steps.Write(offsets,
              steps.Select(listed, steps.Given({HostRole::kRowOffsets, direction, 0, pipeline}), steps.Read(offsets)));
}

// A bit for each part of the state that holds one of these properties.
Bits PartsWith(const EngineProgram& plan, const std::set<PropertyId>& properties) {
  Bits parts = 0;
  for (size_t i = 0; i < plan.stored.size(); ++i)
    parts |= properties.contains(plan.stored[i]) ? i < plan.variables ? 1 : 2 : 0;
  return parts;
}

// Beyond the chip, a part of the state crosses memory only if the task needs it. The first task writes all of it, so
// that none is ever read unwritten.
void ChooseStateParts(ControlSteps& steps, const EngineProgram& plan, uint32_t index) {
  const Task& task = plan.tasks[index];
  std::set<PropertyId> updated;
  for (const Update& update : task.sweep.updates) updated.insert(update.property);
  const Bits written = PartsWith(plan, index == 0 ? std::set(plan.stored.begin(), plan.stored.end()) : updated);
  std::vector<PropertyId> given = task.writes_cache ? plan.cached : std::vector<PropertyId>();
  std::ranges::copy_if(plan.stored, std::back_inserter(given),
                       [&](PropertyId id) { return (PartsWith(plan, {id}) & written) != 0; });
  steps.Write({kWritesState}, steps.Constant({kWritesState}, written));
  steps.Write({kReadsState},
              steps.Constant({kReadsState}, index == 0 ? 0 : PartsWith(plan, plan.ReadByUpdate(task, given))));
}

// A sweep that reads no edges has those of the next one fetched meanwhile. Loading does not, since edges must stream
// within the time that is counted.
void ConfigureScheduled(ControlSteps& steps, const EngineProgram& plan, uint32_t pipelines, uint32_t index) {
  const auto next = std::find_if(plan.tasks.begin() + index, plan.tasks.end(), std::mem_fn(&Task::ReadsEdges));
  const Task& fetched = index < plan.load_tasks || next == plan.tasks.end() ? plan.tasks[index] : *next;
  const auto direction = static_cast<uint32_t>(fetched.sweep.direction);
  const Bits list = fetched.ReadsEdges() ? 1 + 2 * direction + (fetched.reads_weights ? 1 : 0) : 0;
  steps.Write({kEdgeList}, steps.Constant({kEdgeList}, list));
  ChooseStateParts(steps, plan, index);
  for (uint32_t pipeline = 0; pipeline < pipelines; ++pipeline) {
    const Pointer point{steps, pipeline};
    point.AtColumn(plan.tasks[index]);
    point.AtEdges(fetched);
    point(kBlocksAddress, fetched.ReadsEdges(), HostRole::kBlocks, direction);
    point(kBlockBeats, fetched.ReadsEdges(), HostRole::kBlockBeats, direction);
  }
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
  steps.Write({kTask}, steps.Constant({kTask}, index));
  for (const auto& [role, on] : {std::pair{kIsFirst, index == 0},
                                 {kLoads, task.loaded_column.has_value()},
                                 {kSaves, task.saved_column.has_value()},
                                 {kReadsEdges, task.ReadsEdges()},
                                 {kReadsWeights, task.reads_weights},
                                 {kWritesCache, task.writes_cache}}) {
    steps.Write({role}, steps.Flag(on));
  }
  if (plan.is_scheduled) return ConfigureScheduled(steps, plan, schedule.channels, index);

  // A sweep is listed when the task before it was a push.
  const NodeId listed = task.savings.pushes ? steps.Read({kHasPushed}) : steps.Flag(task.is_push);
  steps.Write({kListed}, listed);
  steps.Write({kInPlace}, IsInPlace(steps, task));
  steps.Write({kSettles}, task.savings.skips_settled ? listed : steps.Flag(false));
  steps.Write({kSkips}, task.savings.skips_blocks ? steps.Test(Op::kLess, steps.Nodes().Constant(UIntType(32), 0),
                                                               steps.Read({kVariable, loop->counter}))
                                                  : steps.Flag(false));
  steps.Write({kReadsNeighbors}, steps.Flag(task.reads_neighbors));
  steps.Write({kPushes}, steps.Flag(task.is_push));
  steps.Write({kRepeats}, steps.Flag(task.repeats));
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
