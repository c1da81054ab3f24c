#include "ir/expression.h"

#include <set>

namespace edgemill::ir {

std::string ToString(const SourceLine& where) { return where.file + ":" + std::to_string(where.line); }

NodeId Expressions::Append(Node node) {
  nodes_.push_back(std::move(node));
  return static_cast<NodeId>(nodes_.size() - 1);
}

NodeId Expressions::Intern(Node node) {
  const auto line = node.checked ? std::optional(node.where.line) : std::nullopt;
  const auto [entry, is_new] =
      interned_.try_emplace({node.op, node.type, node.operands, node.index, node.element, line});
  if (is_new) entry->second = Append(std::move(node));
  return entry->second;
}

NodeId Expressions::Constant(Type type, Bits bits) { return Leaf(Op::kConstant, type, bits); }

NodeId Expressions::Leaf(Op op, Type type, uint64_t index, uint32_t element) {
  return Intern({.op = op, .type = type, .index = index, .element = element});
}

NodeId Expressions::Apply(Op op, Type type, std::array<NodeId, 3> operands, SourceLine where) {
  return Intern({.op = op, .type = type, .operands = operands, .where = std::move(where)});
}

Typing Expressions::TypingOf(const Node& node) const {
  const auto of = [&](int operand) { return operand < Arity(node.op) ? (*this)[node.operands[operand]].type : Type{}; };
  return {node.type, of(0), of(1), of(2), node.index};
}

std::vector<NodeId> Expressions::Cone(std::span<const NodeId> roots) const {
  std::set<NodeId> cone;
  std::vector<NodeId> pending(roots.begin(), roots.end());
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (!cone.insert(id).second) continue;
    for (const NodeId operand : (*this)[id].Operands()) pending.push_back(operand);
  }
  return {cone.begin(), cone.end()};
}

NodeId Expressions::Import(const Expressions& source, NodeId root,
                           const std::function<NodeId(const Node&)>& replace_leaf) {
  std::map<NodeId, NodeId> copies;
  for (const NodeId id : source.Cone({&root, 1})) {
    Node node = source[id];
    for (int i = 0; i < Arity(node.op); ++i) node.operands[i] = copies.at(node.operands[i]);
    const bool replaced = replace_leaf && Arity(node.op) == 0 && node.op != Op::kConstant;
    copies[id] = replaced ? replace_leaf(node) : Intern(node);
  }
  return copies.at(root);
}

void Expressions::DropChecks() {
  for (Node& node : nodes_) node.checked = false;
}

}  // namespace edgemill::ir
