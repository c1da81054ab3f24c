#include "ir/evaluate.h"

#include "edgemill/support/error.h"

namespace edgemill::ir {

ColumnOp::ColumnOp(const Expressions& expressions, const Node& node)
    : types_(expressions.TypingOf(node)), meaning_(Info(node.op).FormFor(types_).meaning) {}

bool ColumnOp::Map(std::array<const Bits*, 3> operands, std::span<Bits> results, uint8_t* wrapped) const {
  if (meaning_ == nullptr) throw InternalError("a leaf is read, not evaluated");
  return meaning_(types_, {operands, results, wrapped});
}

Bits EvaluateOp(const Expressions& expressions, const Node& node, std::array<Bits, 3> operands, bool* wraps) {
  Bits result = 0;
  uint8_t wrapped = 0;
  ColumnOp(expressions, node).Map({&operands[0], &operands[1], &operands[2]}, {&result, 1}, &wrapped);
  if (wraps != nullptr) *wraps = wrapped != 0;
  return result;
}

}  // namespace edgemill::ir
