#pragma once

#include <array>
#include <span>

#include "ir/expression.h"

namespace edgemill::ir {

// A constant's bits, or an operation's result as op.h defines it. Operands past its arity are ignored.
// `wraps` is told whether the exact result does not fit, so that it comes wrapped or, from a float, clamped.
Bits EvaluateOp(const Expressions& expressions, const Node& node, std::array<Bits, 3> operands, bool* wraps = nullptr);

// What a Meaning works on: the arguments of ColumnOp::Map or, if there are `ends`, of ColumnOp::Fold.
struct Columns {
  std::array<const Bits*, 3> operands{};
  std::span<Bits> results;
  uint8_t* wrapped = nullptr;
  const uint32_t* ends = nullptr;
};

// The same operation over many values at once. Results may not overlap operands.
class ColumnOp {
 public:
  ColumnOp(const Expressions& expressions, const Node& node);

  // results[i] = op(operands[0][i], ...). All three columns must be readable, whatever the arity. Returns whether any
  // exact result did not fit, and if so, `wrapped` says which.
  bool Map(std::array<const Bits*, 3> operands, std::span<Bits> results, uint8_t* wrapped) const;

  // Folds the consecutive runs of `terms` that stop at `ends` into their `totals`, from the left. The operation is one
  // for which CanFold holds.
  void Fold(const Bits* terms, std::span<const uint32_t> ends, Bits* totals) const {
    meaning_(types_, {.operands = {nullptr, terms}, .results = {totals, ends.size()}, .ends = ends.data()});
  }
  static bool CanFold(Op op) { return Info(op).algebra.law >= OpInfo::Law::kAccumulates; }

 private:
  Typing types_;
  Meaning* meaning_;
};

}  // namespace edgemill::ir
