// The values of the type kFloat16.
#pragma once

#include <algorithm>
#include <cmath>

#include "edgemill/ir/type.h"

namespace edgemill::ir::half {

constexpr int kFraction = FractionBits(kFloat16);
constexpr int kLeastExponent = 1 - ExponentBias(kFloat16);

inline double Decode(Bits bits) {
  const Bits magnitude = bits & ~SignBit(kFloat16);
  const int steps = std::max(static_cast<int>(magnitude >> kFraction) - 1, 0);
  const double finite = std::ldexp(magnitude - (Bits(steps) << kFraction), steps + kLeastExponent - kFraction);
  const double value = magnitude < Largest(kFloat16) ? finite : magnitude == Largest(kFloat16) ? INFINITY : NAN;
  return bits == magnitude ? value : -value;
}

// To nearest even. A carry out of the fraction raises the exponent, as it should.
inline Bits Encode(long double value) {
  if (std::isnan(value)) return QuietNan(kFloat16);
  const long double magnitude = std::min(std::abs(value), 0x1p16L);
  const int exponent = std::max(std::ilogb(magnitude), kLeastExponent);
  const auto steps = static_cast<Bits>(std::rint(std::ldexp(magnitude, kFraction - exponent)));
  return (std::signbit(value) ? SignBit(kFloat16) : 0) | ((Bits(exponent - kLeastExponent) << kFraction) + steps);
}

}  // namespace edgemill::ir::half
