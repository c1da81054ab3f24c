// The arithmetic of the type kFloat36, in which the scheduled engine sums.
#pragma once

#include <algorithm>
#include <bit>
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

// A finite value's bits, moved to the top of a double, give it exactly but for a scale, subnormals included. Rounding
// the sum of two such a second time is right unless it is a tie, which the first rounding's error then decides.
inline Bits Add(Bits a, Bits b) {
  if ((a & ~kSign) >= kInfinity || (b & ~kSign) >= kInfinity) {
    const bool is_nan = (a & ~kSign) > kInfinity || (b & ~kSign) > kInfinity || (a ^ b) == kSign;
    return is_nan ? kNan : (a & ~kSign) == kInfinity ? a : b;
  }
  constexpr int kDropped = 52 - kFractionBits;
  const auto scaled = [](Bits bits) {
    return std::bit_cast<double>((bits & kSign) << 28 | (bits & ~kSign) << kDropped);
  };
  const double left = scaled(a), right = scaled(b), sum = left + right;
  const auto bits = std::bit_cast<Bits>(sum);
  Bits magnitude = bits & Mask(63);
  if ((bits & Mask(kDropped)) == Bits{1} << (kDropped - 1)) {
    const double of_right = sum - left, error = (left - (sum - of_right)) + (right - of_right);
    if (error != 0) magnitude += std::signbit(error) == std::signbit(sum) ? 1 : -1;
  }
  const Bits rounded = (magnitude + Mask(kDropped - 1) + (magnitude >> kDropped & 1)) >> kDropped;
  return (bits >> 28 & kSign) | std::min(kInfinity, rounded);
}

}  // namespace edgemill::ir::float36
