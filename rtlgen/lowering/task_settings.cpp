#include "rtlgen/lowering/task_settings.h"

#include <algorithm>
#include <functional>

#include "rtlgen/frontier/logic.h"
#include "rtlgen/lowering/arguments.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum StateField::Role;
using HostRole = Argument::Role;

// Sets one pipeline's field to one of the host's registers, or to 0 if the task has no use for it.
struct Pointer {
  ControlSteps& steps;
  uint32_t pipeline;

  void operator()(StateField::Role role, bool used, HostRole source, uint32_t index, uint32_t share = 0) const {
    steps.Write({role, pipeline, share},
                used ? steps.Given({source, index, share, pipeline}) : steps.Constant({role}, 0));
  }
  void AtColumn(const Task& task) const {
    const std::optional<Place> column = task.order ? task.order->column : task.saves ? task.saves : task.loads;
    if (!column || (task.order && task.order->unit == Unit::kLists)) return (*this)(kColumnAddress, false, {}, 0);
    (*this)(kColumnAddress, true, column->role, column->index);
    if (!column->position) return;
    Expressions& nodes = steps.Nodes();
    const Type address = UIntType(64);
    NodeId beats = steps.Scalar(*column->position);
    // A buffer is under 4 GiB.
    if (column->role != HostRole::kMatrix)
      beats = nodes.Apply(Op::kMultiply, kWord, {beats, steps.Given({HostRole::kWordBeats})});
    const NodeId bytes = nodes.Apply(Op::kMultiply, kWord, {beats, nodes.Constant(kWord, steps.beat.Bytes())});
    const StateField field{kColumnAddress, pipeline};
    steps.Write(field, nodes.Apply(Op::kAdd, address, {steps.Read(field), nodes.Apply(Op::kCast, address, {bytes})}));
  }
  void AtEdges(const Task& task) const {
    const auto direction = static_cast<uint32_t>(task.sweep.direction);
    for (uint32_t share = 0; share < steps.SharesOfEdges(); ++share)
      (*this)(kNeighborAddress, task.ReadsEdges(), HostRole::kNeighbors, direction, share);
    (*this)(kNeighborBeats, task.ReadsEdges(), HostRole::kNeighborBeats, direction);
    (*this)(kWeightAddress, task.reads_weights, HostRole::kWeights, direction);
    (*this)(kWeightBeats, task.reads_weights, HostRole::kWeightBeats, direction);
  }
};

void PointAtRecords(ControlSteps& steps, const EngineProgram& plan, StateField::Role field,
                    std::optional<Direction> edges) {
  const bool are_used = edges && plan.record.bits != 0;
  Pointer{steps, 0}(field, are_used, are_used ? RoleOfRecords(plan, *edges) : HostRole{},
                    static_cast<uint32_t>(edges.value_or(Direction{})));
}

void ConfigureUnit(ControlSteps& steps, const EngineProgram& plan, const UnitOrder& order) {
  const Pointer point{steps, 0};
  steps.Write({kReduces}, steps.Flag(order.reduces));
  if (!order.edges) {
    const bool has_items = order.unit == Unit::kTable;
    point(kItemsAddress, has_items, HostRole::kErrandColumn, 1);
    point(kItemBeats, has_items, HostRole::kWordBeats, 0);
    return steps.Write({kItemCount},
                       has_items ? steps.Given({HostRole::kVertexCount}) : steps.Constant({kItemCount}, 1));
  }
  const auto direction = static_cast<uint32_t>(*order.edges), theirs = static_cast<uint32_t>(order.theirs);
  const NodeId edges = steps.Given({HostRole::kEdgeCount});
  steps.Write({kItemCount},
              order.edges == Direction::kBoth ? steps.Nodes().Apply(Op::kAdd, kWord, {edges, edges}) : edges);
  PointAtRecords(steps, plan, kItemsAddress, order.edges);
  point(kItemBeats, true, HostRole::kRecordBeats, direction);
  point(kOffsetsAddress, true, HostRole::kOffsets, direction);
  point(kNeighborAddress, true, HostRole::kNeighbors, direction);
  if (order.unit != Unit::kLists) return;
  point(kFarOffsetsAddress, true, HostRole::kOffsets, theirs);
  point(kFarNeighborAddress, true, HostRole::kNeighbors, theirs);
  PointAtRecords(steps, plan, kFarRecordsAddress, order.theirs);
}

void ConfigurePipeline(ControlSteps& steps, const EngineProgram& plan, const Task& task) {
  const Pointer point{steps, 0};
  const auto direction = static_cast<uint32_t>(task.sweep.direction);
  const uint32_t list = task.ReadsEdges() ? direction : kNoDirection;
  steps.Write({kReadsNeighbors}, steps.Flag(task.reads_neighbors));
  steps.Write({kRepeats}, steps.Flag(task.repeats));
  steps.Write({kBlockCount}, steps.Given({HostRole::kBlockCount, list}));
  point(kBlocksAddress, true, HostRole::kBlocks, list);
  point.AtColumn(task);
  point(kOffsetsAddress, task.ReadsEdges(), HostRole::kOffsets, direction);
  point.AtEdges(task);
  if (plan.record.bits != 0) {
    steps.Write({kReadsRecords}, steps.Flag(task.reads_records));
    steps.Write({kWritesRecords}, steps.Flag(!task.sweep.edge_updates.empty()));
    PointAtRecords(steps, plan, kItemsAddress, task.ReadsEdges() ? std::optional(task.sweep.direction) : std::nullopt);
  }
  if (plan.HasUnits())
    steps.Write({kUnit}, steps.Constant({kUnit}, task.order ? 1 << static_cast<int>(task.order->unit) : 0));
  if (task.order) ConfigureUnit(steps, plan, *task.order);
}

// The bit for the part of the state that holds the stored property at this position.
Bits PartAt(const EngineProgram& plan, size_t position) { return position < plan.variables ? 1 : 2; }

Bits PartsWith(const EngineProgram& plan, const std::set<PropertyId>& properties) {
  Bits parts = 0;
  for (size_t i = 0; i < plan.stored.size(); ++i) parts |= properties.contains(plan.stored[i]) ? PartAt(plan, i) : 0;
  return parts;
}

// Beyond the chip, a part of the state crosses memory only if the task needs it. The first task writes all of it, so
// that none is ever read unwritten.
void ChooseStateParts(ControlSteps& steps, const EngineProgram& plan, uint32_t index, Pass pass) {
  const Task& task = plan.tasks[index];
  std::set<PropertyId> updated;
  for (const Update& update : task.sweep.updates) updated.insert(update.property);
  const Bits written = PartsWith(plan, index == 0 ? std::set(plan.stored.begin(), plan.stored.end()) : updated);
  std::vector<PropertyId> given = task.GivesValues() ? plan.cached : std::vector<PropertyId>();
  for (size_t i = 0; i < plan.stored.size(); ++i) {
    if ((PartAt(plan, i) & written) != 0) given.push_back(plan.stored[i]);
  }
  steps.Write({kWritesState}, steps.Constant({kWritesState}, written));
  std::set<PropertyId> read = index == 0 ? std::set<PropertyId>() : plan.ReadByUpdate(task, given);
  if (task.Lists() && pass == Pass::kFull && !task.Is(TrackedSweep::Kind::kPrimes)) {
    for (const FrontierState::List& list : plan.frontier->lists)
      std::erase_if(read, [&](PropertyId id) { return id == list.first || id == list.count; });
  }
  steps.Write({kReadsState}, steps.Constant({kReadsState}, PartsWith(plan, read)));
}

// A sweep that reads no edges has those of the next one fetched meanwhile, unless that may be thin. Loading does not,
// since edges must stream within the time that is counted.
void PointAtLines(ControlSteps& steps, const EngineProgram& plan, uint32_t pipelines, uint32_t index) {
  const auto next = std::find_if(plan.tasks.begin() + index, plan.tasks.end(), std::mem_fn(&Task::ReadsEdges));
  const bool looks_ahead = index >= plan.load_tasks && next != plan.tasks.end() && !next->FollowsList();
  const Task& fetched = looks_ahead ? *next : plan.tasks[index];
  const auto direction = static_cast<uint32_t>(fetched.sweep.direction);
  const Bits list = fetched.ReadsEdges() ? 1 + 2 * direction + (fetched.reads_weights ? 1 : 0) : 0;
  steps.Write({kEdgeList}, steps.Constant({kEdgeList}, list));
  for (uint32_t pipeline = 0; pipeline < pipelines; ++pipeline) {
    const Pointer point{steps, pipeline};
    point.AtColumn(plan.tasks[index]);
    point.AtEdges(fetched);
    point(kBlocksAddress, fetched.ReadsEdges(), HostRole::kBlocks, direction);
    point(kBlockBeats, fetched.ReadsEdges(), HostRole::kBlockBeats, direction);
  }
}

// An update replaces the list, so it cannot note the next while a later window needs this one. Beyond the chip a full
// sweep does not, which spares it reading where each list lies.
NodeId NotesList(ControlSteps& steps, const Task& task, Pass pass) {
  const Logic logic(steps.Nodes());
  if (!task.Lists() || task.Is(TrackedSweep::Kind::kPrimes)) return logic.Truth(task.Lists());
  if (pass == Pass::kFull) return logic.Not(steps.IsPartitioned());
  if (!task.FollowsList()) return logic.Truth(true);
  const NodeId end =
      logic.Apply(Op::kAdd, kWord, {steps.Given({HostRole::kFirstWindow}), steps.Given({HostRole::kWindowSteps})});
  return logic.Not(logic.Less(end, steps.Given({HostRole::kSlotSteps})));
}

void ConfigureFrontier(ControlSteps& steps, const FrontierState& frontier, const Task& task, Pass pass) {
  const Logic logic(steps.Nodes());
  const bool follows = task.FollowsList() && pass != Pass::kFull;
  steps.Write({kVariable, frontier.thin}, logic.Truth(pass != Pass::kFull));
  steps.Write({kVariable, frontier.notes}, NotesList(steps, task, pass));
  steps.Write({kFollows}, logic.Truth(pass == Pass::kFollow));
  steps.Write({kGathers}, logic.Truth(follows && frontier.lists[task.tracked->list].edges.gathers));
  steps.Write({kMerges}, logic.Truth(follows && task.tracked->merges));
  steps.Write({kResumes}, follows && pass == Pass::kThin
                              ? logic.Not(logic.Same(steps.Read({kWindow}), steps.Given({HostRole::kFirstWindow})))
                              : logic.Truth(false));
  NodeId tiles = steps.Constant({kTiles}, 0);
  if (pass == Pass::kFull && task.tracked && task.tracked->last_tile) {
    const NodeId last = steps.Read({kVariable, *task.tracked->last_tile});
    tiles = logic.Select(logic.Same(last, logic.Like(last, kAllTiles)), tiles, last);
  }
  steps.Write({kTiles}, tiles);
}

}  // namespace

void ConfigureTask(ControlSteps& steps, const EngineProgram& plan, const Schedule& schedule, uint32_t index,
                   Pass pass) {
  const Task& task = plan.tasks[index];
  const bool is_full = pass == Pass::kFull;
  steps.Write({kTask}, steps.Constant({kTask}, index));
  for (const auto& [role, on] : {std::pair{kIsFirst, index == 0},
                                 {kLoads, task.loads.has_value()},
                                 {kSaves, task.saves.has_value()},
                                 {kReadsEdges, is_full && task.ReadsEdges() && !task.Marks()},
                                 {kReadsWeights, task.reads_weights},
                                 {kWritesCache, task.writes_cache}}) {
    steps.Write({role}, steps.Flag(on));
  }
  if (!plan.is_scheduled) return ConfigurePipeline(steps, plan, task);

  // A thin sweep reads no value while it writes. Beyond the chip a full one could read a value half written.
  steps.Write({kInPlace},
              is_full && task.in_place ? steps.Test(Op::kNot, steps.IsPartitioned()) : steps.Flag(!is_full));
  ChooseStateParts(steps, plan, index, pass);
  if (plan.frontier) ConfigureFrontier(steps, *plan.frontier, task, pass);
  if (is_full) return PointAtLines(steps, plan, schedule.channels, index);
  steps.Write({kEdgeList}, steps.Constant({kEdgeList}, 0));
}

}  // namespace edgemill::rtlgen
