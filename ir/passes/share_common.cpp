#include <fmt/core.h>

#include <algorithm>

#include "ir/passes/edit.h"
#include "ir/passes/passes.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

// The position in `kept` of a reduction that computes the same, after adding this one if there is none.
template <typename Reduction>
size_t Keep(const Pass& pass, const Sweep& sweep, const Reduction& reduction, std::vector<Reduction>& kept) {
  for (size_t i = 0; i < kept.size(); ++i) {
    if (kept[i].terms != reduction.terms || kept[i].reducer != reduction.reducer) continue;
    pass.Note(sweep.where, fmt::format("the reduction at {} shares the equal one at {}", ToString(reduction.where),
                                       ToString(kept[i].where)));
    return i;
  }
  kept.push_back(reduction);
  return kept.size() - 1;
}

void ShareEdgeReductions(const Pass& pass, Sweep& sweep) {
  std::vector<EdgeReduction> kept;
  FieldMoves moves;
  for (size_t i = 0; i < sweep.edge_reductions.size(); ++i) {
    const size_t position = Keep(pass, sweep, sweep.edge_reductions[i], kept);
    for (size_t field = 0; field < kept[position].terms.size(); ++field) moves[{i, field}] = {position, field};
  }
  sweep.edge_reductions = std::move(kept);
  MoveReducedReads(pass.program.expressions, sweep, moves);
}

// Returns the copies that must follow the sweep.
Block ShareGlobalReductions(const Pass& pass, Sweep& sweep) {
  std::vector<GlobalReduction> kept;
  Block copies;
  for (const GlobalReduction& reduction : sweep.global_reductions) {
    const size_t position = Keep(pass, sweep, reduction, kept);
    for (size_t field = 0; kept[position].targets != reduction.targets && field < reduction.targets.size(); ++field) {
      const NodeId total = ReadVariable(pass.program, kept[position].targets[field]);
      copies.push_back({Assign{reduction.targets[field], total, reduction.where}});
    }
  }
  sweep.global_reductions = std::move(kept);
  return copies;
}

// An assignment of what another variable still holds becomes a copy of that variable.
void ShareAssignments(Program& program, Block& block) {
  Expressions& expressions = program.expressions;
  std::map<NodeId, VariableId> holders;
  for (Statement& statement : block) {
    auto* assign = std::get_if<Assign>(&statement.action);
    const bool computes = assign != nullptr && Arity(expressions[assign->value].op) > 0;
    if (computes && holders.contains(assign->value)) assign->value = ReadVariable(program, holders.at(assign->value));
    const std::set<VariableId> written = Written({&statement, 1}).variables;
    std::erase_if(holders, [&](const auto& entry) { return written.contains(entry.second); });
    if (computes) holders.emplace(assign->value, assign->variable);
    std::erase_if(holders, [&](const auto& entry) {
      return Common(ReadsOf(expressions, entry.first).variables, written).has_value();
    });
  }
}

}  // namespace

void ShareCommon(const Pass& pass) {
  Expressions& expressions = pass.program.expressions;
  // Whichever order is seen first stays, so that the hardware still reads like the source.
  std::map<std::tuple<Op, NodeId, NodeId>, NodeId> seen;
  const Rule share = [&](const Node& node, NodeId) -> std::optional<NodeId> {
    if (!IsCommutative(node.op)) return std::nullopt;
    const auto [low, high] = std::minmax(node.operands[0], node.operands[1]);
    return seen.try_emplace({node.op, low, high}, expressions.Intern(node)).first->second;
  };
  ForEachRoot(pass.program, [&](NodeId& root, Level) { root = Rewrite(expressions, root, share); });
  ForEachBlock(pass.program, [&](Block& block, const std::vector<Loop*>&) {
    ShareAssignments(pass.program, block);
    for (auto statement = block.begin(); statement != block.end(); ++statement) {
      auto* sweep = std::get_if<Sweep>(&statement->action);
      if (sweep == nullptr) continue;
      ShareEdgeReductions(pass, *sweep);
      const Block copies = ShareGlobalReductions(pass, *sweep);
      statement = block.insert(statement + 1, copies.begin(), copies.end()) - 1;
    }
  });
}

}  // namespace edgemill::ir::passes
