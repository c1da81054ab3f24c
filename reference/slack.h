#pragma once

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>

#include "ir/expression.h"
#include "ir/value_text.h"
#include "reference/column.h"
#include "reference/tolerance.h"

namespace edgemill::reference {

inline double FloatValue(ir::Bits bits) { return std::bit_cast<float>(static_cast<uint32_t>(bits)); }

// Of any type. Inlined, so that a loop over Float32 values calls nothing.
inline double NumberValue(ir::Type type, ir::Bits bits) {
  return type == ir::kFloat32 ? FloatValue(bits) : ir::ToDouble(type, bits);
}

// How a type's results round, under a tolerance.
struct Precision {
  Precision(ir::Type type, Tolerance tolerance)
      : share(std::max(SlackShare(tolerance), type == ir::kFloat16 && tolerance.relative > 0 ? 0x1p-7 : 0)),
        unit(IsFloat(type) ? std::min(std::ldexp(0.5, -FractionBits(type)), share) : 0),
        least_normal(std::ldexp(2, -ExponentBias(type))),
        most(type == ir::kFloat64 ? DBL_MAX / 4 : FLT_MAX) {}

  // The slack of a result that may be off by `error` before it is rounded, here and in the other run.
  double AfterRounding(double value, double error) const {
    return error + 2 * unit * std::max(std::abs(value) + error, least_normal);
  }
  // Infinities and NaNs have to match. Slack stays finite, so that no NaN comes of it.
  double Settle(double value, double slack) const {
    return ((slack > 0) & (std::abs(value) <= most)) ? std::min(slack, 2 * most) : 0;
  }

  double share;  // The most that slack may be of a magnitude. One step of a Float16 exceeds the usual tolerance.
  double unit;   // The share by which one rounding can move a value.
  double least_normal;
  double most;
};

// Sets the slack of an operation's results, whose bits are known: a bound on how far the same operation can land from
// them, given operands within their own slack. A Bool with any slack could go either way.
void PropagateSlack(const ir::Expressions& expressions, const ir::Node& node, std::array<const Column*, 3> operands,
                    size_t rows, Tolerance tolerance, Column& result);

}  // namespace edgemill::reference
