#include "rtlgen/lowering/task_settings.h"

#include <algorithm>
#include <functional>

#include "rtlgen/frontier/logic.h"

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
    (*this)(kColumnAddress, task.loaded_column || task.saved_column,
            task.saved_column ? HostRole::kSavedColumn : HostRole::kLoadedColumn,
            task.saved_column.value_or(task.loaded_column.value_or(0)));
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

void ConfigurePipeline(ControlSteps& steps, const Task& task) {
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
void ChooseStateParts(ControlSteps& steps, const EngineProgram& plan, uint32_t index, Pass pass) {
  const Task& task = plan.tasks[index];
  std::set<PropertyId> updated;
  for (const Update& update : task.sweep.updates) updated.insert(update.property);
  const Bits written = PartsWith(plan, index == 0 ? std::set(plan.stored.begin(), plan.stored.end()) : updated);
  std::vector<PropertyId> given = task.GivesValues() ? plan.cached : std::vector<PropertyId>();
  std::ranges::copy_if(plan.stored, std::back_inserter(given),
                       [&](PropertyId id) { return (PartsWith(plan, {id}) & written) != 0; });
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
                                 {kLoads, task.loaded_column.has_value()},
                                 {kSaves, task.saved_column.has_value()},
                                 {kReadsEdges, is_full && task.ReadsEdges() && !task.Marks()},
                                 {kReadsWeights, task.reads_weights},
                                 {kWritesCache, task.writes_cache}}) {
    steps.Write({role}, steps.Flag(on));
  }
  if (!plan.is_scheduled) return ConfigurePipeline(steps, task);

  // A thin sweep reads no value while it writes. Beyond the chip a full one could read a value half written.
  steps.Write({kInPlace},
              is_full && task.in_place ? steps.Test(Op::kNot, steps.IsPartitioned()) : steps.Flag(!is_full));
  ChooseStateParts(steps, plan, index, pass);
  if (plan.frontier) ConfigureFrontier(steps, *plan.frontier, task, pass);
  if (is_full) return PointAtLines(steps, plan, schedule.channels, index);
  steps.Write({kEdgeList}, steps.Constant({kEdgeList}, 0));
}

}  // namespace edgemill::rtlgen
