#include "rtlgen/lowering/engine_program.h"

#include <algorithm>
#include <set>

#include "ir/passes/edit.h"
#include "ir/walk.h"
#include "rtlgen/lowering/errand_tasks.h"
#include "rtlgen/lowering/stable_loops.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

std::vector<NodeId> EdgeRoots(const Sweep& sweep) {
  std::vector<NodeId> roots;
  for (const auto& reduction : sweep.edge_reductions) std::ranges::copy(reduction.terms, std::back_inserter(roots));
  for (const Update& update : sweep.edge_updates) roots.push_back(update.value);
  return roots;
}

void ForEachVertexRoot(Task& task, const std::function<void(NodeId&)>& visit) {
  for (GlobalReduction& reduction : task.sweep.global_reductions) std::ranges::for_each(reduction.terms, visit);
  for (Update& update : task.sweep.updates) visit(update.value);
  std::ranges::for_each(task.saved_words, visit);
  if (task.tracked) visit(task.tracked->awake);
  if (!task.Lists()) return;
  TrackedSweep::Listing& listing = *task.tracked->listing;
  for (NodeId* root : {&listing.listed, &listing.first, &listing.count}) visit(*root);
}

std::vector<NodeId> VertexRoots(Task task) {
  std::vector<NodeId> roots;
  ForEachVertexRoot(task, [&](NodeId root) { roots.push_back(root); });
  return roots;
}

std::set<PropertyId> OwnReads(const EngineProgram& plan, const std::vector<NodeId>& roots) {
  std::set<PropertyId> read;
  for (const NodeId id : plan.program.expressions.Cone(roots)) {
    const Node& node = plan.program.expressions[id];
    if (node.op == Op::kOwnProperty) read.insert(static_cast<PropertyId>(node.index));
    if (node.op == Op::kOwnId && plan.renumbered) read.insert(plan.id_property);
  }
  return read;
}

// Moves those in `first` to the front, and says how many they are.
size_t PutFirst(std::vector<PropertyId>& properties, const std::set<PropertyId>& first) {
  return properties.size() -
         std::ranges::stable_partition(properties, [&](PropertyId id) { return first.contains(id); }).size();
}

class Planner {
 public:
  Planner(const Program& program, const Schedule& schedule)
      : plan_{.float_decided = FloatDecidedLoops(program),
              .is_scheduled = schedule.IsScheduled(),
              .renumbered = schedule.reorder == On},
        own_properties_(program.properties.size()) {
    TrackedProgram tracked{.program = program};
    tracked.sweeps.resize(Sweeps(program).size());
    if (!WhyOnlyPipeline(program)) tracked = TrackFrontiers(program, schedule);
    plan_.remarks = std::move(tracked.remarks);
    plan_.program = std::move(tracked.program);
    plan_.frontier = std::move(tracked.state);
    savings_ = std::move(tracked.sweeps);
    LowerStableLoops(plan_.program);
    const Property::Source id_source = plan_.renumbered ? Property::Source::kInput : Property::Source::kExpression;
    plan_.id_property = AddProperty({"id", kVertex, id_source, Nodes().Leaf(Op::kOwnId, kVertex)});
  }

  EngineProgram Plan() && {
    std::vector<Task> sweeps;
    ErrandPlanner errands(plan_.program);
    AddSweeps(plan_.program.body, false, errands, sweeps);
    plan_.record = LayOutRecords(plan_.program, errands.Operands(), sweeps);
    for (Task& task : sweeps) NoteReads(task);
    for (Task& task : sweeps) KeepWhatItCopies(task);
    const std::vector<Task> saves = SaveTasks();
    Task initial = InitialTask();
    const bool primes = TakeOverPriming(initial, sweeps);

    LoadColumns(initial);
    if (plan_.frontier)
      plan_.tasks.push_back({.tracked = {{.kind = TrackedSweep::Kind::kClears, .awake = Nodes().Constant(kBool, 1)}}});
    plan_.tasks.push_back(std::move(initial));
    FillRecords(sweeps);
    plan_.load_tasks = static_cast<uint32_t>(plan_.tasks.size());
    plan_.tasks.insert(plan_.tasks.end(), sweeps.begin() + (primes ? 1 : 0), sweeps.end());
    std::ranges::copy(saves, std::back_inserter(plan_.tasks));

    plan_.stored.assign(stored_.begin(), stored_.end());
    plan_.cached.assign(cached_.begin(), cached_.end());
    if (plan_.is_scheduled) {
      std::set<PropertyId> changed;
      for (const Task& task : sweeps) {
        for (const Update& update : task.sweep.updates) changed.insert(update.property);
      }
      // Every tracked sweep reads it, and so need not read the constants.
      if (plan_.frontier) changed.insert(plan_.frontier->tile);
      const size_t variables = PutFirst(plan_.stored, changed);
      plan_.variables = variables == 0 ? plan_.stored.size() : variables;
      plan_.read_of_destination = PutFirst(plan_.cached, read_of_destination_);
    }
    return std::move(plan_);
  }

 private:
  Expressions& Nodes() { return plan_.program.expressions; }
  Type TypeOf(PropertyId property) const { return plan_.program.properties[property].type; }
  NodeId Own(PropertyId property) { return Nodes().Leaf(Op::kOwnProperty, TypeOf(property), property); }
  NodeId OwnBits(PropertyId property) {
    return Nodes().Apply(Op::kReinterpret, UIntType(TypeOf(property).bits), {Own(property)});
  }
  NodeId Slice(NodeId value, int from, int bits) {
    return Nodes().Intern({.op = Op::kSlice, .type = UIntType(bits), .operands = {value}, .index = Bits(from)});
  }

  PropertyId AddProperty(Property property) {
    plan_.program.properties.push_back(std::move(property));
    return static_cast<PropertyId>(plan_.program.properties.size() - 1);
  }

  void AddSweeps(const Block& block, bool is_loop, ErrandPlanner& errands, std::vector<Task>& tasks) {
    const auto is_assign = [](const Statement& statement) { return std::holds_alternative<Assign>(statement.action); };
    for (const Statement& statement : block) {
      if (const auto* inner = std::get_if<Loop>(&statement.action)) AddSweeps(inner->body, true, errands, tasks);
      if (const auto* errand = std::get_if<Errand>(&statement.action)) {
        std::vector<Task> steps = errands.TasksOf(*errand);
        for (Task& step : steps) step.serves = statements_seen_;
        ++statements_seen_;
        tasks.insert(tasks.end(), steps.begin(), steps.end());
        plan_.statement_tasks.push_back(static_cast<uint32_t>(steps.size()));
      }
      const auto* sweep = std::get_if<Sweep>(&statement.action);
      if (sweep == nullptr) continue;
      const auto& [frontier, tracked] = savings_[sweeps_seen_++];
      Task task{.sweep = *sweep, .in_place = frontier.in_place, .tracked = tracked, .serves = statements_seen_};
      task.is_the_sweep = !IsBookkeeping(task);
      statements_seen_ += task.is_the_sweep ? 1 : 0;
      task.repeats = is_loop && task.ReadsEdges() && std::ranges::count_if(block, is_assign) + 1 == std::ssize(block);
      if (tracked) CountOnlyVertices(task.sweep);
      const bool follows_errand =
          &statement != block.data() && std::holds_alternative<Errand>((&statement - 1)->action);
      if (follows_errand && tasks.back().loads && !task.ReadsEdges()) {
        TakeOverLoad(task, tasks.back());
        tasks.pop_back();
        --plan_.statement_tasks.back();
      }
      tasks.push_back(task);
      plan_.statement_tasks.push_back(1);
    }
  }

  // Tracking a frontier puts sweeps of its own before the program's. So does retaining totals, to forget them.
  bool IsBookkeeping(const Task& task) const {
    using enum TrackedSweep::Kind;
    if (task.tracked) return task.Is(kPrimes) || task.Is(kRelists) || task.Is(kMarks);
    return !task.ReadsEdges() && !task.sweep.updates.empty() && task.sweep.updates.front().property >= own_properties_;
  }

  // A sweep of vertices alone can use a column as it comes.
  void TakeOverLoad(Task& task, const Task& load) {
    const passes::Values loaded = passes::UpdatedValues(load.sweep), updated = passes::UpdatedValues(task.sweep);
    ForEachVertexRoot(task, [&](NodeId& root) { root = passes::Substitute(Nodes(), root, Op::kOwnProperty, loaded); });
    std::ranges::copy_if(load.sweep.updates, std::back_inserter(task.sweep.updates),
                         [&](const Update& update) { return !updated.contains(update.property); });
    task.loads = load.loads;
  }

  // Of every direction in use, so that no record is ever read unwritten.
  void FillRecords(const std::vector<Task>& sweeps) {
    if (plan_.record.kept.empty()) return;
    std::set<Direction> directions;
    for (const EdgeUse& use : EngineProgram{.tasks = sweeps}.EdgeUses()) directions.insert(use.direction);
    for (const SavedField& field : plan_.record.saved)
      directions.insert(*plan_.program.properties[field.property].edges);
    for (const Direction direction : directions) {
      Sweep& sweep = plan_.tasks.emplace_back().sweep;
      sweep.direction = direction;
      for (const PropertyId id : plan_.record.kept)
        sweep.edge_updates.push_back({id, plan_.program.properties[id].initial});
    }
  }

  // The drain of a thin sweep does not know which slots hold vertices.
  void CountOnlyVertices(Sweep& sweep) {
    const NodeId is_vertex = IsVertex(Nodes(), *plan_.frontier);
    for (GlobalReduction& reduction : sweep.global_reductions) {
      for (size_t field = 0; NodeId & term : reduction.terms) {
        const Type type = Nodes()[term].type;
        term = Nodes().Apply(Op::kSelect, type,
                             {is_vertex, term, Nodes().Constant(type, reduction.reducer.identity[field++])});
      }
    }
  }

  void NoteReads(Task& task) {
    stored_.merge(OwnReads(plan_, VertexRoots(task)));
    const std::set<PropertyId> of_destination = OwnReads(plan_, EdgeRoots(task.sweep));
    task.reads_vertex = !of_destination.empty();
    // The scheduled engine's lanes get these as they get a neighbour's.
    (plan_.is_scheduled ? cached_ : stored_).insert(of_destination.begin(), of_destination.end());
    read_of_destination_.insert(of_destination.begin(), of_destination.end());
    for (const NodeId id : Nodes().Cone(EdgeRoots(task.sweep))) {
      const Node& node = Nodes()[id];
      if (node.op == Op::kNeighborProperty || node.op == Op::kNeighborId) {
        cached_.insert(node.op == Op::kNeighborId ? plan_.id_property : static_cast<PropertyId>(node.index));
        task.reads_neighbors = true;
      }
      task.reads_weights |= node.op == Op::kWeight;
      task.reads_records |= node.op == Op::kEdgeProperty;
    }
    // A record is written whole.
    const auto is_updated = [&](PropertyId id) {
      return std::ranges::count(task.sweep.edge_updates, id, &Update::property) > 0;
    };
    task.reads_records |= !task.sweep.edge_updates.empty() && !std::ranges::all_of(plan_.record.kept, is_updated);
    plan_.column_words = std::max(plan_.column_words, static_cast<int>(task.saved_words.size()));
    for (const NodeId id : Nodes().Cone(VertexRoots(task))) {
      if (Nodes()[id].op == Op::kPort)
        plan_.column_words = std::max(plan_.column_words, 1 + static_cast<int>(Nodes()[id].element));
    }
  }

  // A new generation of the cache is written whole, so what a task leaves unchanged must come from the store.
  void KeepWhatItCopies(Task& task) {
    std::set<PropertyId> unchanged = cached_;
    for (const Update& update : task.sweep.updates) task.writes_cache |= unchanged.erase(update.property) != 0;
    if (task.GivesValues()) stored_.insert(unchanged.begin(), unchanged.end());
  }

  std::vector<Task> SaveTasks() {
    std::vector<Task> tasks;
    for (PropertyId property = 0; property < plan_.program.properties.size(); ++property) {
      if (!plan_.program.properties[property].is_output || !plan_.program.properties[property].IsOnChip()) continue;
      stored_.insert(property);
      for (int shift = 0; shift < TypeOf(property).bits; shift += kWord.bits) {
        const NodeId part = Slice(OwnBits(property), shift, std::min(kWord.bits, TypeOf(property).bits - shift));
        const Place column{Argument::Role::kSavedColumn, static_cast<uint32_t>(plan_.saved.size())};
        tasks.push_back({.saves = column, .saved_words = {Nodes().Apply(Op::kCast, kWord, {part})}});
        plan_.saved.push_back({Column::Content::kProperty, property, shift});
      }
    }
    return tasks;
  }

  NodeId InitialValue(PropertyId property) {
    if (const auto known = initial_values_.find(property); known != initial_values_.end()) return known->second;
    const Property& declared = plan_.program.properties[property];
    if (declared.source != Property::Source::kExpression) {
      loaded_.insert(property);
      return Own(property);
    }
    return initial_values_[property] = AtFirst(declared.initial);
  }

  NodeId AtFirst(NodeId root) {
    return Nodes().Import(Nodes(), root, [&](const Node& leaf) {
      if (leaf.op == Op::kOwnId && plan_.renumbered) return InitialValue(plan_.id_property);
      return leaf.op == Op::kOwnProperty ? InitialValue(static_cast<PropertyId>(leaf.index)) : Nodes().Intern(leaf);
    });
  }

  Task InitialTask() {
    std::set<PropertyId> live = stored_;
    live.insert(cached_.begin(), cached_.end());
    Task task{.writes_cache = true};
    for (const PropertyId property : live) task.sweep.updates.push_back({property, InitialValue(property)});
    return task;
  }

  // So that a search from a few vertices never waits for a pass over them all.
  bool TakeOverPriming(Task& initial, const std::vector<Task>& sweeps) {
    const Block& body = plan_.program.body;
    const auto first =
        std::ranges::find_if(body, [](const Statement& s) { return !std::holds_alternative<Assign>(s.action); });
    if (first == body.end() || !std::holds_alternative<Sweep>(first->action) ||
        !sweeps[0].Is(TrackedSweep::Kind::kPrimes))
      return false;
    plan_.load_statements = first + 1 - body.begin();
    Task priming = sweeps[0];
    ForEachVertexRoot(priming, [&](NodeId& root) { root = AtFirst(root); });
    for (const Update& update : priming.sweep.updates) {
      std::erase_if(initial.sweep.updates, [&](const Update& other) { return other.property == update.property; });
      initial.sweep.updates.push_back(update);
    }
    initial.sweep.global_reductions = priming.sweep.global_reductions;
    initial.tracked = priming.tracked;
    return true;
  }

  Column ColumnOf(PropertyId property, int shift) const {
    using enum Column::Content;
    if (plan_.frontier && property == plan_.frontier->tile) return {kTile, property};
    for (uint32_t list = 0; plan_.frontier && list < plan_.frontier->lists.size(); ++list) {
      if (property == plan_.frontier->lists[list].first) return {kListFirst, property, 0, list};
      if (property == plan_.frontier->lists[list].count) return {kListCount, property, 0, list};
    }
    return {property == plan_.id_property ? kVertexId : kProperty, property, shift};
  }

  // The word that the next column brings, joined to what earlier ones brought of the property.
  NodeId AddColumn(Task& task, PropertyId property, int shift) {
    const Type type = TypeOf(property);
    const NodeId word = Nodes().Leaf(Op::kPort, kWord);
    const NodeId bits = shift == 0
                            ? Nodes().Apply(Op::kCast, UIntType(type.bits), {word})
                            : Nodes().Apply(Op::kConcat, UIntType(type.bits),
                                            {Slice(word, 0, type.bits - shift), Slice(OwnBits(property), 0, shift)});
    task.loads = {Argument::Role::kLoadedColumn, static_cast<uint32_t>(plan_.loaded.size())};
    plan_.loaded.push_back(ColumnOf(property, shift));
    return Nodes().Apply(Op::kReinterpret, type, {bits});
  }

  // Each column takes a task, but one rides with the initial task: at best one that nothing later needs stored.
  void LoadColumns(Task& initial) {
    std::optional<PropertyId> rider;
    for (const PropertyId property : loaded_) {
      if (TypeOf(property).bits <= kWord.bits && (!rider || !stored_.contains(property))) rider = property;
    }
    for (const PropertyId property : loaded_) {
      for (int shift = 0; shift < TypeOf(property).bits && property != rider; shift += kWord.bits) {
        Task& task = plan_.tasks.emplace_back();
        task.sweep.updates.push_back({property, AddColumn(task, property, shift)});
        stored_.insert(property);
      }
    }
    if (!rider) return;
    const NodeId value = AddColumn(initial, *rider, 0);
    ForEachVertexRoot(initial, [&](NodeId& root) {
      root = passes::Substitute(Nodes(), root, Op::kOwnProperty, {{*rider, value}});
    });
  }

  EngineProgram plan_;
  const size_t own_properties_;  // Those of the program itself come first.
  uint32_t statements_seen_ = 0;
  std::vector<TrackedProgram::Savings> savings_;  // By sweep.
  size_t sweeps_seen_ = 0;
  std::set<PropertyId> stored_;
  std::set<PropertyId> cached_;
  std::set<PropertyId> read_of_destination_;
  std::set<PropertyId> loaded_;
  std::map<PropertyId, NodeId> initial_values_;
};

}  // namespace

Bus EngineProgram::BusOf(const std::vector<PropertyId>& properties) const {
  Bus bus;
  for (const PropertyId id : properties) bus.push_back({program.properties[id].name, program.properties[id].type});
  if (bus.empty()) bus.push_back({"nothing", kBool});
  return bus;
}

std::vector<EdgeUse> EngineProgram::EdgeUses() const {
  std::vector<EdgeUse> uses;
  const auto use_of = [&](Direction direction) -> EdgeUse& {
    const auto use = std::ranges::find(uses, direction, &EdgeUse::direction);
    return use != uses.end() ? *use : uses.emplace_back(direction);
  };
  for (const Task& task : tasks) {
    if (task.order && task.order->edges) use_of(*task.order->edges);
    if (task.order && task.order->unit == Unit::kLists) use_of(task.order->theirs);
    if (!task.ReadsEdges()) continue;
    EdgeUse& use = use_of(task.sweep.direction);
    use.weighted |= task.reads_weights;
    use.reads_vertex |= is_scheduled && task.reads_vertex;
  }
  return uses;
}

bool EngineProgram::Has(Unit unit) const {
  return std::ranges::any_of(tasks, [&](const Task& task) { return task.order && task.order->unit == unit; });
}

bool EngineProgram::HasUnits() const {
  return std::ranges::any_of(tasks, [](const Task& task) { return task.order.has_value(); });
}

std::set<PropertyId> EngineProgram::ReadByUpdate(const Task& task, const std::vector<PropertyId>& given) const {
  std::set<PropertyId> read = OwnReads(*this, VertexRoots(task));
  for (const PropertyId property : given) {
    if (std::ranges::count(task.sweep.updates, property, &Update::property) == 0) read.insert(property);
  }
  return read;
}

EngineProgram PlanEngineProgram(const Program& program, const Schedule& schedule) {
  return Planner(program, schedule).Plan();
}

}  // namespace edgemill::rtlgen
