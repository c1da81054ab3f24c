#include "rtlgen/lowering/engine_program.h"

#include <algorithm>
#include <set>

#include "ir/walk.h"
#include "rtlgen/lowering/stable_loops.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

std::vector<NodeId> EdgeRoots(const Sweep& sweep) {
  std::vector<NodeId> roots;
  for (const auto& reduction : sweep.edge_reductions) std::ranges::copy(reduction.terms, std::back_inserter(roots));
  return roots;
}

std::vector<NodeId> VertexRoots(const Sweep& sweep) {
  std::vector<NodeId> roots;
  for (const auto& reduction : sweep.global_reductions) std::ranges::copy(reduction.terms, std::back_inserter(roots));
  for (const Update& update : sweep.updates) roots.push_back(update.value);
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
  Planner(const Program& program, const Schedule& schedule, target::Beat beat)
      : plan_{.program = program, .is_scheduled = schedule.IsScheduled(), .renumbered = schedule.reorder == On},
        traversals_(PlanTraversals(program, schedule, beat)) {
    plan_.remarks = traversals_.remarks;
    LowerStableLoops(plan_.program);
    const Property::Source id_source = plan_.renumbered ? Property::Source::kInput : Property::Source::kExpression;
    plan_.id_property = AddProperty({"id", kVertex, id_source, Nodes().Leaf(Op::kOwnId, kVertex)});
    push_cost_ = AddProperty({"push_cost", UIntType(kPushCostBits), Property::Source::kInput});
  }

  EngineProgram Plan() && {
    std::vector<Task> sweeps;
    AddSweeps(plan_.program.body, nullptr, sweeps);
    for (Task& task : sweeps) KeepWhatItCopies(task);
    const std::vector<Task> saves = SaveTasks();
    Task initial = InitialTask();

    LoadColumns(initial);
    plan_.tasks.push_back(std::move(initial));
    plan_.load_tasks = static_cast<uint32_t>(plan_.tasks.size());
    std::ranges::copy(sweeps, std::back_inserter(plan_.tasks));
    std::ranges::copy(saves, std::back_inserter(plan_.tasks));

    plan_.stored.assign(stored_.begin(), stored_.end());
    plan_.cached.assign(cached_.begin(), cached_.end());
    if (plan_.is_scheduled) {
      std::set<PropertyId> changed;
      for (const Task& task : sweeps) {
        for (const Update& update : task.sweep.updates) changed.insert(update.property);
      }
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

  void AddSweeps(const Block& block, const Loop* loop, std::vector<Task>& tasks) {
    const auto is_assign = [](const Statement& statement) { return std::holds_alternative<Assign>(statement.action); };
    for (const Statement& statement : block) {
      if (const auto* inner = std::get_if<Loop>(&statement.action)) AddSweeps(inner->body, inner, tasks);
      const auto* sweep = std::get_if<Sweep>(&statement.action);
      if (sweep == nullptr) continue;
      Task task{.sweep = *sweep};
      task.repeats =
          loop != nullptr && task.ReadsEdges() && std::ranges::count_if(block, is_assign) + 1 == std::ssize(block);
      if (loop != nullptr && traversals_.loops.contains(loop->counter))
        TrackChanges(task, traversals_.loops[loop->counter]);
      NoteReads(task);
      tasks.push_back(task);
      if (task.savings.pushes) tasks.push_back(PushAfter(task));
    }
  }

  void TrackChanges(Task& task, const Savings& savings) {
    constexpr Type kCost = UIntType(40);
    std::vector<PropertyId> updated;
    for (const Update& update : task.sweep.updates) updated.push_back(update.property);
    task.savings = savings;
    task.changed = *ChangesAny(plan_.program, task.sweep, updated);
    if (!savings.pushes) return;
    task.frontier_cost = static_cast<VariableId>(plan_.program.variables.size());
    plan_.program.variables.push_back({.name = "frontier_cost", .type = kCost});
    const NodeId sum =
        Nodes().Apply(Op::kAdd, kCost, {Nodes().Leaf(Op::kLeft, kCost), Nodes().Leaf(Op::kRight, kCost)});
    const NodeId cost = Nodes().Apply(Op::kCast, kCost, {Own(push_cost_)});
    const NodeId term = Nodes().Apply(Op::kSelect, kCost, {task.changed, cost, Nodes().Constant(kCost, 0)});
    task.sweep.global_reductions.push_back({{{sum}, {0}}, {term}, {task.frontier_cost}});
  }

  // It also copies the frontier's values to the cache's other generation, which the next sweep writes only in part.
  static Task PushAfter(const Task& pull) {
    Task push{.writes_cache = true, .savings = {.in_place = pull.savings.in_place}, .is_push = true};
    push.sweep.direction = Opposite(pull.sweep.direction);
    return push;
  }

  void NoteReads(Task& task) {
    stored_.merge(OwnReads(plan_, VertexRoots(task.sweep)));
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
    }
  }

  // A new generation of the cache is written whole, so what a task leaves unchanged must come from the store.
  void KeepWhatItCopies(Task& task) {
    std::set<PropertyId> unchanged = cached_;
    for (const Update& update : task.sweep.updates) task.writes_cache |= unchanged.erase(update.property) != 0;
    if (task.writes_cache) stored_.insert(unchanged.begin(), unchanged.end());
  }

  std::vector<Task> SaveTasks() {
    std::vector<Task> tasks;
    for (PropertyId property = 0; property < plan_.program.properties.size(); ++property) {
      if (!plan_.program.properties[property].is_output) continue;
      stored_.insert(property);
      for (int shift = 0; shift < TypeOf(property).bits; shift += kWord.bits) {
        const NodeId part = Slice(OwnBits(property), shift, std::min(kWord.bits, TypeOf(property).bits - shift));
        tasks.push_back({.saved_column = plan_.saved.size(), .saved_word = Nodes().Apply(Op::kCast, kWord, {part})});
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
    return initial_values_[property] = Nodes().Import(Nodes(), declared.initial, [&](const Node& leaf) {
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

  // The word that the next column brings, joined to what earlier ones brought of the property.
  NodeId AddColumn(Task& task, PropertyId property, int shift) {
    const Type type = TypeOf(property);
    const NodeId word = Nodes().Leaf(Op::kPort, kWord);
    const NodeId bits = shift == 0
                            ? Nodes().Apply(Op::kCast, UIntType(type.bits), {word})
                            : Nodes().Apply(Op::kConcat, UIntType(type.bits),
                                            {Slice(word, 0, type.bits - shift), Slice(OwnBits(property), 0, shift)});
    task.loaded_column = plan_.loaded.size();
    const Column::Content content = property == plan_.id_property ? Column::Content::kVertexId
                                    : property == push_cost_      ? Column::Content::kPushCost
                                                                  : Column::Content::kProperty;
    plan_.loaded.push_back({content, property, shift});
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
    for (Update& update : initial.sweep.updates) {
      update.value = Nodes().Import(Nodes(), update.value, [&](const Node& leaf) {
        return leaf.op == Op::kOwnProperty && leaf.index == *rider ? value : Nodes().Intern(leaf);
      });
    }
  }

  EngineProgram plan_;
  TraversalPlan traversals_;
  PropertyId push_cost_ = 0;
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
  for (const Task& task : tasks) {
    if (!task.ReadsEdges()) continue;
    auto use = std::ranges::find(uses, task.sweep.direction, &EdgeUse::direction);
    if (use == uses.end()) use = uses.insert(use, {task.sweep.direction});
    (task.is_push ? use->pushed : use->pulled) = true;
    use->weighted |= task.reads_weights;
    use->reads_vertex |= is_scheduled && task.reads_vertex;
    use->listed |= task.is_push || task.savings.pushes;
  }
  return uses;
}

std::set<PropertyId> EngineProgram::ReadByUpdate(const Task& task, const std::vector<PropertyId>& given) const {
  std::vector<NodeId> roots = VertexRoots(task.sweep);
  if (task.saved_column) roots.push_back(task.saved_word);
  std::set<PropertyId> read = OwnReads(*this, roots);
  for (const PropertyId property : given) {
    if (std::ranges::count(task.sweep.updates, property, &Update::property) == 0) read.insert(property);
  }
  return read;
}

bool EngineProgram::Pushes() const { return std::ranges::any_of(tasks, &Task::is_push); }

EngineProgram PlanEngineProgram(const Program& program, const Schedule& schedule, target::Beat beat) {
  return Planner(program, schedule, beat).Plan();
}

}  // namespace edgemill::rtlgen
