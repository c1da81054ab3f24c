#include "dsl/recording/finish.h"

#include <fmt/core.h>

#include <algorithm>

namespace edgemill::dsl {
namespace {

using ir::Index;
using ir::NodeId;

std::vector<ir::VariableId> Written(const Step& step) {
  if (const auto* assign = std::get_if<ir::Assign>(&step.action)) return {assign->variable};
  if (const auto* begin = std::get_if<BeginLoop>(&step.action)) return {begin->loop.counter};
  if (const auto* trip = std::get_if<EndTrip>(&step.action)) return {trip->counter};
  if (const auto* errand = std::get_if<ir::Errand>(&step.action)) {
    if (const auto* fetch = std::get_if<ir::FetchEntry>(&errand->kind)) return {fetch->variable};
  }
  std::vector<ir::VariableId> targets;
  if (const auto* sweep = std::get_if<ir::Sweep>(&step.action)) {
    for (const auto& reduction : sweep->global_reductions) {
      targets.insert(targets.end(), reduction.targets.begin(), reduction.targets.end());
    }
  }
  return targets;
}

// Decides which nodes must be kept in a variable.
class Keeper {
 public:
  explicit Keeper(const Draft& draft)
      : draft_(draft), nodes_(draft.program.expressions.Nodes()), writes_(draft.program.variables.size()) {
    for (size_t i = 0; i < draft.steps.size(); ++i) {
      for (const ir::VariableId variable : Written(draft.steps[i])) writes_[variable].insert(i);
    }
    for (const ir::Node& node : nodes_) {
      std::set<uint64_t> read;
      if (node.op == ir::Op::kVariable) read.insert(node.index);
      for (const NodeId operand : node.Operands())
        read.insert(reads_[Index(operand)].begin(), reads_[Index(operand)].end());
      reads_.push_back(std::move(read));
    }
  }

  // Users come before their operands, so an expression is kept whole rather than piece by piece.
  std::set<NodeId> Kept() const {
    std::vector<std::set<Moment>> uses(nodes_.size());
    for (size_t i = 0; i < draft_.steps.size(); ++i) {
      Step step = draft_.steps[i];
      ForEachRoot(step, [&](NodeId root) { uses[Index(root)].insert({step.loop, i}); });
    }
    std::set<NodeId> kept;
    for (size_t node = nodes_.size(); node-- > 0;) {
      if (std::ranges::any_of(uses[node], [&](Moment use) { return MustKeep(node, use); })) {
        kept.insert(static_cast<NodeId>(node));
        uses[node] = {draft_.moments[node]};
      }
      for (const NodeId operand : nodes_[node].Operands())
        uses[Index(operand)].insert(uses[node].begin(), uses[node].end());
    }
    return kept;
  }

 private:
  bool Holds(ScopeId outer, ScopeId inner) const {
    while (inner > outer) inner = draft_.scopes[inner].parent;
    return inner == outer;
  }

  bool MustKeep(size_t node, Moment use) const {
    const Moment made = draft_.moments[node];
    if (draft_.scopes[made.loop].kind == Scope::Kind::kVertexLoop) return false;
    if (ir::Arity(nodes_[node].op) > 0 && !Holds(use.loop, made.loop)) return true;

    // A write later in a loop comes before the use in the next trip.
    size_t horizon = use.step;
    for (ScopeId scope = use.loop; !Holds(scope, made.loop); scope = draft_.scopes[scope].parent) {
      if (draft_.scopes[scope].kind == Scope::Kind::kLoop) horizon = draft_.scopes[scope].end;
    }
    return std::ranges::any_of(reads_[node], [&](uint64_t variable) {
      const auto write = writes_[variable].lower_bound(made.step);
      return write != writes_[variable].end() && *write < horizon;
    });
  }

  const Draft& draft_;
  const std::vector<ir::Node>& nodes_;
  std::vector<std::set<size_t>> writes_;   // The steps that write each variable.
  std::vector<std::set<uint64_t>> reads_;  // The variables that each node depends on.
};

// Gives a number to any name that an earlier or a user's entry has taken.
template <typename Entry>
void MakeNamesUnique(std::vector<Entry>& entries, const std::function<bool(const Entry&)>& is_users) {
  std::set<std::string> taken;
  for (const Entry& entry : entries) {
    if (is_users(entry)) taken.insert(entry.name);
  }
  for (Entry& entry : entries) {
    if (is_users(entry)) continue;
    const std::string stem = entry.name;
    for (int copy = 2; !taken.insert(entry.name).second; ++copy) entry.name = fmt::format("{}_{}", stem, copy);
  }
}

class Emitter {
 public:
  explicit Emitter(const Draft& draft) : draft_(draft), source_(draft.program.expressions), program_(draft.program) {
    program_.expressions = {};
  }

  ir::Program Run() && {
    for (ir::Property& property : program_.properties) {
      if (!IsDegree(property)) property.initial = CopyWhole(property.initial);
    }
    const std::set<NodeId> kept = Keeper(draft_).Kept();
    auto next = kept.begin();
    for (size_t i = 0; i < draft_.steps.size(); ++i) {
      for (; next != kept.end() && draft_.moments[Index(*next)].step == i; ++next) Keep(*next);
      Emit(draft_.steps[i]);
    }
    MakeNamesUnique<ir::Variable>(program_.variables, [](const auto& variable) { return variable.is_output; });
    MakeNamesUnique<ir::Property>(program_.properties, [](const auto& property) { return !IsDegree(property); });
    return std::move(program_);
  }

 private:
  // Ignores kept nodes, for places that cannot read variables.
  NodeId CopyWhole(NodeId root) { return program_.expressions.Import(source_, root); }

  // With a stack of its own, since a term may be thousands of operations deep.
  NodeId Copy(NodeId root) {
    for (std::vector pending{root}; !copies_.contains(root);) {
      ir::Node node = source_[pending.back()];
      const std::span<const NodeId> operands = node.Operands();
      const auto missing = std::ranges::find_if(operands, [&](NodeId operand) { return !copies_.contains(operand); });
      if (missing != operands.end()) {
        pending.push_back(*missing);
        continue;
      }
      for (int i = 0; i < ir::Arity(node.op); ++i) node.operands[i] = copies_.at(node.operands[i]);
      copies_[pending.back()] = program_.expressions.Intern(std::move(node));
      pending.pop_back();
    }
    return copies_.at(root);
  }

  void Keep(NodeId id) {
    const ir::Node& node = source_[id];
    const auto variable = static_cast<ir::VariableId>(program_.variables.size());
    program_.variables.push_back(
        {.name = fmt::format("value_line{}", node.where.line), .type = node.type, .where = node.where});
    Add({ir::Assign{variable, Copy(id), node.where}});
    copies_[id] = program_.expressions.Intern(
        {.op = ir::Op::kVariable, .type = node.type, .index = variable, .where = node.where});
  }

  void Emit(Step step) {
    ForEachRoot(step, [&](NodeId& root) { root = Copy(root); });
    if (auto* assign = std::get_if<ir::Assign>(&step.action)) {
      Add({std::move(*assign)});
    } else if (auto* sweep = std::get_if<ir::Sweep>(&step.action)) {
      ForEachCombine(*sweep, [&](NodeId& root) { root = CopyWhole(root); });
      Add({std::move(*sweep)});
    } else if (auto* errand = std::get_if<ir::Errand>(&step.action)) {
      ForEachCombine(*errand, [&](NodeId& root) { root = CopyWhole(root); });
      Add({std::move(*errand)});
    } else if (auto* begin = std::get_if<BeginLoop>(&step.action)) {
      open_loops_.push_back(std::move(begin->loop));
    } else if (const auto* end = std::get_if<EndLoop>(&step.action)) {
      ir::Loop loop = std::move(open_loops_.back());
      open_loops_.pop_back();
      loop.until = end->until;
      Add({std::move(loop)});
    }
  }

  void Add(ir::Statement statement) {
    (open_loops_.empty() ? program_.body : open_loops_.back().body).push_back(std::move(statement));
  }

  const Draft& draft_;
  const ir::Expressions& source_;
  ir::Program program_;
  std::map<NodeId, NodeId> copies_;
  std::vector<ir::Loop> open_loops_;
};

}  // namespace

void ForEachRoot(Step& step, const std::function<void(NodeId&)>& visit) {
  if (auto* assign = std::get_if<ir::Assign>(&step.action)) visit(assign->value);
  if (auto* begin = std::get_if<BeginLoop>(&step.action); begin && begin->loop.count) visit(*begin->loop.count);
  if (auto* end = std::get_if<EndLoop>(&step.action); end && end->until) visit(*end->until);
  if (auto* errand = std::get_if<ir::Errand>(&step.action))
    ForEachRoot(*errand, [&](NodeId& root, ir::Level) { visit(root); });
  if (auto* sweep = std::get_if<ir::Sweep>(&step.action)) {
    for (auto& reduction : sweep->edge_reductions) std::ranges::for_each(reduction.terms, visit);
    std::ranges::for_each(sweep->fusion.range, visit);
    for (auto& update : sweep->edge_updates) visit(update.value);
    for (auto& update : sweep->updates) visit(update.value);
    for (auto& reduction : sweep->global_reductions) std::ranges::for_each(reduction.terms, visit);
  }
}

ir::Program Finish(const Draft& draft) { return Emitter(draft).Run(); }

}  // namespace edgemill::dsl
