// The arithmetic of the type kFloat36, in which the scheduled engine sums.
#pragma once

#include <algorithm>
#include <cmath>

#include "edgemill/ir/type.h"

namespace edgemill::ir::float36 {

constexpr int kExtraBits = 4;
constexpr int kFractionBits = 23 + kExtraBits;
constexpr int kLeastExponent = -126;
constexpr Bits kSign = Bits{1} << 35;
constexpr Bits kInfinity = Largest(kFloat32) << kExtraBits;
constexpr Bits kNan = kInfinity | Bits{1} << (kFractionBits - 1);

constexpr Bits Widen(Bits binary32) { return binary32 << kExtraBits; }

// To nearest even. A carry out of the fraction raises the exponent, as it should. The only NaN is kNan.
constexpr Bits Narrow(Bits bits) {
  return (bits + Mask(kExtraBits - 1) + (bits >> kExtraBits & 1)) >> kExtraBits & Mask(32);
}

inline double Decode(Bits bits) {
  const Bits magnitude = bits & ~kSign;
  const int steps = std::max(static_cast<int>(magnitude >> kFractionBits) - 1, 0);
  const double finite = std::ldexp(magnitude - (Bits(steps) << kFractionBits), steps + kLeastExponent - kFractionBits);
  return std::copysign(magnitude < kInfinity    ? finite
                       : magnitude == kInfinity ? INFINITY
                                                : NAN,
                       bits == magnitude ? 1 : -1);
}

// With over twice the type's precision, rounding the long double first changes nothing.
inline Bits Add(Bits a, Bits b) {
  const long double sum = static_cast<long double>(Decode(a)) + Decode(b);
  if (std::isnan(sum)) return kNan;
  const Bits sign = std::signbit(sum) ? kSign : 0;
  if (std::isinf(sum)) return sign | kInfinity;
  const int exponent = std::max(std::ilogb(sum), kLeastExponent);
  const auto significand = static_cast<Bits>(std::rint(std::ldexp(std::abs(sum), kFractionBits - exponent)));
  return sign | std::min(kInfinity, (Bits(exponent - kLeastExponent) << kFractionBits) + significand);
}

}  // namespace edgemill::ir::float36
