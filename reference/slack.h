#pragma once

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>

#include "ir/expression.h"
#include "reference/column.h"
#include "reference/tolerance.h"

namespace edgemill::reference {

inline double FloatValue(ir::Bits bits) { return std::bit_cast<float>(static_cast<uint32_t>(bits)); }

// The slack of a result that may be off by `error` before it is rounded, here and in the other run.
inline double AfterRounding(double value, double error, double unit) {
  return error + 2 * unit * std::max(std::abs(value) + error, double{FLT_MIN});
}

// Infinities and NaNs have to match. Slack stays finite, so that no NaN comes of it.
inline double SettleSlack(double value, double slack) {
  return (slack > 0) & (std::abs(value) <= FLT_MAX) ? std::min(slack, 2.0 * FLT_MAX) : 0;
}

// Sets the slack of an operation's results, whose bits are known: a bound on how far the same operation can land from
// them, given operands within their own slack. A Bool with any slack could go either way.
void PropagateSlack(const ir::Expressions& expressions, const ir::Node& node, std::array<const Column*, 3> operands,
                    size_t rows, Tolerance tolerance, Column& result);

}  // namespace edgemill::reference
