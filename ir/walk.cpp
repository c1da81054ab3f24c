#include "ir/walk.h"

#include <algorithm>

namespace edgemill::ir {
namespace {

template <typename Action>
std::vector<const Action*> Collect(const Program& program) {
  std::vector<const Action*> found;
  ForEachStatement(program.body, [&](const Statement& statement) {
    if (const auto* action = std::get_if<Action>(&statement.action)) found.push_back(action);
  });
  return found;
}

template <typename Predicate>
bool AnyInCone(const Expressions& expressions, NodeId root, const Predicate& holds) {
  return std::ranges::any_of(expressions.Cone({&root, 1}), [&](NodeId id) { return holds(expressions[id]); });
}

bool IsIteration(const Statement& statement) {
  const auto* loop = std::get_if<Loop>(&statement.action);
  return loop != nullptr && !loop->is_over_elements;
}

bool Rounds(const Node& node) {
  const bool scales = Info(node.op).scales;
  if (node.type.kind == Kind::kFloat) return scales || node.op == Op::kAdd || node.op == Op::kSubtract;
  return node.type.kind == Kind::kFixed && scales;
}

// The state that something can reach through any chain of values.
class Influence {
 public:
  enum class Of : uint8_t { kOrder, kWeights };

  Influence(const Program& program, Of source) : expressions_(program.expressions), source_(source) {
    for (bool grew = true; grew;) {
      const size_t before = found_.properties.size() + found_.variables.size();
      ForEachStatement(program.body, [&](const Statement& statement) { Spread(statement); });
      grew = found_.properties.size() + found_.variables.size() > before;
    }
  }

  const StateSet& Found() const { return found_; }

  bool Reaches(NodeId root, const Sweep* sweep = nullptr) const {
    return AnyInCone(expressions_, root, [&](const Node& node) {
      const auto index = static_cast<uint32_t>(node.index);
      if (node.op == Op::kWeight) return source_ == Of::kWeights;
      if (ReadsProperty(node.op)) return found_.properties.contains(index);
      if (node.op == Op::kReduced) return ReachesField(sweep->edge_reductions.at(index), node.element, sweep);
      return node.op == Op::kVariable && found_.variables.contains(index);
    });
  }

 private:
  template <typename Reduction>
  bool ReachesField(const Reduction& reduction, size_t field, const Sweep* sweep) const {
    return (source_ == Of::kOrder && RoundsByOrder(expressions_, reduction.reducer, field)) ||
           std::ranges::any_of(FieldsBehind(expressions_, reduction.reducer, field),
                               [&](size_t behind) { return Reaches(reduction.terms.at(behind), sweep); });
  }

  void Spread(Errand errand) {
    const auto* load = std::get_if<LoadElement>(&errand.kind);
    bool is_reached = load != nullptr && found_.properties.contains(load->vector);
    ForEachRoot(errand, [&](NodeId root, Level) { is_reached |= Reaches(root); });
    if (source_ == Of::kOrder)
      ForEachCombine(errand, [&](NodeId root) { is_reached |= AnyInCone(expressions_, root, Rounds); });
    if (is_reached) found_.properties.insert(errand.targets.begin(), errand.targets.end());
  }

  void Spread(const Statement& statement) {
    if (const auto* errand = std::get_if<Errand>(&statement.action)) Spread(*errand);
    const auto* assign = std::get_if<Assign>(&statement.action);
    if (assign != nullptr && Reaches(assign->value)) found_.variables.insert(assign->variable);
    const auto* sweep = std::get_if<Sweep>(&statement.action);
    if (sweep == nullptr) return;
    for (const std::vector<Update>* updates : {&sweep->updates, &sweep->edge_updates}) {
      for (const Update& update : *updates) {
        if (Reaches(update.value, sweep)) found_.properties.insert(update.property);
      }
    }
    for (const GlobalReduction& reduction : sweep->global_reductions) {
      for (size_t field = 0; field < reduction.targets.size(); ++field) {
        if (ReachesField(reduction, field, sweep)) found_.variables.insert(reduction.targets[field]);
      }
    }
  }

  const Expressions& expressions_;
  const Of source_;
  StateSet found_;
};

}  // namespace

void ForEachStatement(std::span<const Statement> block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    if (const auto* loop = std::get_if<Loop>(&statement.action)) ForEachStatement(loop->body, visit);
  }
}

std::vector<const Sweep*> Sweeps(const Program& program) { return Collect<Sweep>(program); }

std::vector<const Loop*> Loops(const Program& program) { return Collect<Loop>(program); }

std::vector<const Errand*> Errands(const Program& program) { return Collect<Errand>(program); }

void ForEachCombine(Sweep& sweep, const std::function<void(NodeId&)>& visit) {
  for (EdgeReduction& reduction : sweep.edge_reductions) std::ranges::for_each(reduction.reducer.combine, visit);
  for (GlobalReduction& reduction : sweep.global_reductions) std::ranges::for_each(reduction.reducer.combine, visit);
}

bool IsInnermost(const Loop& loop) { return !loop.is_over_elements && std::ranges::none_of(loop.body, IsIteration); }

bool Iterates(const Program& program) { return std::ranges::any_of(program.body, IsIteration); }

bool CombinesOnlyItself(const Expressions& expressions, const Node& node, size_t field) {
  if (Arity(node.op) != 2) return false;
  const Node& a = expressions[node.operands[0]];
  const Node& b = expressions[node.operands[1]];
  return a.index == field && b.index == field &&
         ((a.op == Op::kLeft && b.op == Op::kRight) || (a.op == Op::kRight && b.op == Op::kLeft));
}

bool IsFloatSum(const Expressions& expressions, const Reducer& reducer) {
  if (reducer.combine.size() != 1) return false;
  const Node& sum = expressions[reducer.combine[0]];
  return sum.op == Op::kAdd && sum.type == kFloat32 && CombinesOnlyItself(expressions, sum, 0);
}

std::vector<size_t> FieldsBehind(const Expressions& expressions, const Reducer& reducer, size_t field) {
  std::vector<size_t> fields{field};
  for (size_t next = 0; next < fields.size(); ++next) {
    for (const NodeId id : expressions.Cone({&reducer.combine.at(fields[next]), 1})) {
      const Node& node = expressions[id];
      if (node.op != Op::kLeft && node.op != Op::kRight) continue;
      if (std::ranges::count(fields, node.index) == 0) fields.push_back(node.index);
    }
  }
  return fields;
}

bool RoundsByOrder(const Expressions& expressions, const Reducer& reducer, size_t field) {
  return std::ranges::any_of(FieldsBehind(expressions, reducer, field),
                             [&](size_t behind) { return AnyInCone(expressions, reducer.combine[behind], Rounds); });
}

StateSet Written(std::span<const Statement> statements) {
  StateSet written;
  ForEachStatement(statements, [&](const Statement& statement) {
    if (const auto* assign = std::get_if<Assign>(&statement.action)) written.variables.insert(assign->variable);
    if (const auto* loop = std::get_if<Loop>(&statement.action)) written.variables.insert(loop->counter);
    if (const auto* errand = std::get_if<Errand>(&statement.action)) {
      written.properties.insert(errand->targets.begin(), errand->targets.end());
      if (const auto* fetch = std::get_if<FetchEntry>(&errand->kind)) written.variables.insert(fetch->variable);
    }
    if (const auto* sweep = std::get_if<Sweep>(&statement.action)) {
      for (const Update& update : sweep->updates) written.properties.insert(update.property);
      for (const Update& update : sweep->edge_updates) written.properties.insert(update.property);
      for (const GlobalReduction& reduction : sweep->global_reductions) {
        written.variables.insert(reduction.targets.begin(), reduction.targets.end());
      }
    }
  });
  return written;
}

StateSet FindOrderDependent(const Program& program) { return Influence(program, Influence::Of::kOrder).Found(); }

StateSet FindWeightDependent(const Program& program) { return Influence(program, Influence::Of::kWeights).Found(); }

std::vector<VariableId> FloatDecidedLoops(const Program& program) {
  const Influence analysis(program, Influence::Of::kOrder);
  const auto is_reached = [&](PropertyId property) { return analysis.Found().properties.contains(property); };
  std::vector<VariableId> counters;
  for (const Loop* loop : Loops(program)) {
    if ((loop->count && analysis.Reaches(*loop->count)) || (loop->until && analysis.Reaches(*loop->until)) ||
        std::ranges::any_of(loop->stable, is_reached)) {
      counters.push_back(loop->counter);
    }
  }
  return counters;
}

}  // namespace edgemill::ir
