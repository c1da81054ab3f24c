#include <algorithm>

#include "ir/evaluate.h"
#include "ir/passes/edit.h"
#include "ir/passes/passes.h"
#include "ir/value_text.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

using Simpler = std::optional<NodeId>;

std::optional<Bits> BitsOf(OpInfo::Value value, Type type) {
  switch (value) {
    case OpInfo::Value::kZero: return 0;
    case OpInfo::Value::kOne: return FromDouble(type, 1);
    case OpInfo::Value::kAllOnes: return Mask(type.bits);
    case OpInfo::Value::kSmallest: return Smallest(type);
    case OpInfo::Value::kLargest: return Largest(type);
    default: return std::nullopt;
  }
}

Simpler SimplifyExact(Expressions& expressions, const Node& node) {
  const NodeId a = node.operands[0];
  const NodeId b = node.operands[1];
  const OpInfo::Algebra& algebra = Info(node.op).algebra;
  if (a == b && algebra.law == OpInfo::Law::kIdempotent) return a;
  if (a == b && (node.op == Op::kEqual || node.op == Op::kLessEqual)) return expressions.Constant(kBool, 1);
  if (a == b && (node.op == Op::kLess || node.op == Op::kSubtract || node.op == Op::kXor)) {
    return expressions.Constant(node.type, 0);
  }
  for (const auto& [other, constant] : {std::pair{a, b}, std::pair{b, a}}) {
    const std::optional<Bits> bits = ConstantOf(expressions, constant);
    if (bits && bits == BitsOf(algebra.neutral, node.type)) return other;
    if (bits && bits == BitsOf(algebra.absorbing, node.type)) return constant;
    if (!IsCommutative(node.op)) break;
  }
  return std::nullopt;
}

// Even x * 1 changes a NaN's payload, so it is x only where x can hold no NaN but the canonical one.
Simpler SimplifyFloat(const Expressions& expressions, const Node& node) {
  if (node.op != Op::kMultiply && node.op != Op::kDivide) return std::nullopt;
  for (int one = 1; one >= (node.op == Op::kMultiply ? 0 : 1); --one) {
    const NodeId other = node.operands[1 - one];
    const Op op = expressions[other].op;
    const bool is_canonical =
        op == Op::kAdd || op == Op::kSubtract || op == Op::kMultiply || op == Op::kDivide || op == Op::kCast;
    if (is_canonical && ConstantOf(expressions, node.operands[one]) == FromDouble(node.type, 1)) return other;
  }
  return std::nullopt;
}

Simpler SimplifySelect(Expressions& expressions, const Node& node) {
  std::array<NodeId, 3> operands = node.operands;
  if (const auto condition = ConstantOf(expressions, operands[0])) return operands[*condition != 0 ? 1 : 2];
  for (const int arm : {1, 2}) {
    const Node& inner = expressions[operands[arm]];
    if (inner.op == Op::kSelect && inner.operands[0] == operands[0]) operands[arm] = inner.operands[arm];
  }
  if (operands[1] == operands[2]) return operands[1];
  if (node.type == kBool && ConstantOf(expressions, operands[1]) == 1 && ConstantOf(expressions, operands[2]) == 0) {
    return operands[0];
  }
  return expressions.Apply(Op::kSelect, node.type, operands, node.where);
}

bool HoldsEvery(Type wide, Type narrow) {
  if (wide.kind != Kind::kUInt && wide.kind != Kind::kInt) return false;
  if (narrow.kind == wide.kind) return wide.bits >= narrow.bits;
  return (narrow.kind == Kind::kUInt || narrow == kBool) && Largest(wide) >= Largest(narrow);
}

Simpler SimplifyUnary(Expressions& expressions, const Node& node) {
  const Node operand = expressions[node.operands[0]];
  const NodeId inner = operand.operands[0];
  if ((node.op == Op::kNot || node.op == Op::kNegate) && operand.op == node.op) return inner;
  if (node.op == Op::kReinterpret && operand.op == node.op && expressions[inner].type == node.type) return inner;
  const bool is_plain_cast = node.op == Op::kCast && node.type.kind != Kind::kFloat;
  if (operand.type == node.type && (is_plain_cast || node.op == Op::kReinterpret || node.op == Op::kSlice)) {
    return node.operands[0];
  }
  if (node.op == Op::kCast && operand.op == Op::kCast && HoldsEvery(operand.type, expressions[inner].type)) {
    return CastTo(expressions, inner, node.type, node.where);
  }
  return std::nullopt;
}

Simpler Simplify(Expressions& expressions, const Node& node) {
  if (Arity(node.op) == 0) return std::nullopt;
  if (std::ranges::all_of(node.Operands(), [&](NodeId id) { return expressions[id].op == Op::kConstant; })) {
    std::array<Bits, 3> operands{};
    for (int i = 0; i < Arity(node.op); ++i) operands[i] = expressions[node.operands[i]].index;
    return expressions.Constant(node.type, EvaluateOp(expressions, node, operands));
  }
  if (node.op == Op::kSelect) return SimplifySelect(expressions, node);
  if (Arity(node.op) == 1) return SimplifyUnary(expressions, node);
  if (expressions[node.operands[0]].type.kind == Kind::kFloat) return SimplifyFloat(expressions, node);
  return SimplifyExact(expressions, node);
}

class Folder {
 public:
  explicit Folder(Program& program) : program_(program), expressions_(program.expressions) {}

  void Run() {
    const StateSet written = Written(program_.body);
    for (PropertyId id = 0; id < program_.properties.size(); ++id) {
      Property& property = program_.properties[id];
      if (property.source != Property::Source::kExpression) continue;
      Simplify(property.initial, {});
      if (!written.properties.contains(id) && ReadsOf(expressions_, property.initial).OnlyScalars()) {
        uniform_[id] = property.initial;
      }
    }
    Values known;
    for (VariableId id = 0; id < program_.variables.size(); ++id) {
      known[id] = expressions_.Constant(program_.variables[id].type, 0);
    }
    FoldBlock(program_.body, known);
  }

 private:
  // `known` gives the variables that now equal a leaf.
  void Simplify(NodeId& root, const Values& known) {
    root = Substitute(expressions_, root, Op::kVariable, known);
    for (const Op side : {Op::kOwnProperty, Op::kNeighborProperty})
      root = Substitute(expressions_, root, side, uniform_);
    root = Rewrite(expressions_, root, [&](const Node& node, NodeId) { return passes::Simplify(expressions_, node); });
  }

  void Forget(const Statement& statement, Values& known) const {
    const std::set<VariableId> written = Written({&statement, 1}).variables;
    std::erase_if(known, [&](const auto& entry) {
      return written.contains(entry.first) || Common(ReadsOf(expressions_, entry.second).variables, written);
    });
  }

  void FoldBlock(Block& block, Values& known) {
    for (Statement& statement : block) {
      if (auto* loop = std::get_if<Loop>(&statement.action)) {
        if (loop->count) Simplify(*loop->count, known);
        Forget(statement, known);
        Values inside = known;
        FoldBlock(loop->body, inside);
        // The counter moves between the body and the condition.
        std::erase_if(inside, [&](const auto& entry) { return entry.second == ReadVariable(program_, loop->counter); });
        if (loop->until) Simplify(*loop->until, inside);
        continue;
      }
      ForEachRoot({&statement, 1}, [&](NodeId& root, Level) { Simplify(root, known); });
      Forget(statement, known);
      const auto* assign = std::get_if<Assign>(&statement.action);
      if (assign != nullptr && Arity(expressions_[assign->value].op) == 0) known[assign->variable] = assign->value;
    }
  }

  Program& program_;
  Expressions& expressions_;
  Values uniform_;  // The properties that are the same at every vertex and never change.
};

}  // namespace

NodeId Folded(Expressions& expressions, const Node& node) {
  const Simpler simpler = Simplify(expressions, node);
  return simpler ? *simpler : expressions.Intern(node);
}

void Fold(const Pass& pass) { Folder(pass.program).Run(); }

}  // namespace edgemill::ir::passes
