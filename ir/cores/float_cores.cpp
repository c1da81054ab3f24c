#include "ir/cores/float_cores.h"

#include <algorithm>

#include "edgemill/support/error.h"
#include "ir/cores/integer_cores.h"

namespace edgemill::ir {
namespace {

using enum CoreKind;

constexpr int kFractionBits = 23;
constexpr int kBias = 127;
constexpr Bits kQuietNan = 0x7fc00000;

CoreId Sign(CoreBuilder& cores, CoreId value) { return cores.Call("sign", cores.TopBit(value)); }
CoreId Magnitude(CoreBuilder& cores, CoreId value) { return cores.Call("magnitude", cores.Slice(value, 0, 31)); }

CoreId Negate(CoreBuilder& cores, CoreId value) {
  return cores.Call("negated", cores.Binary(kXor, value, cores.Constant(32, Bits{1} << 31)));
}

CoreId IsNan(CoreBuilder& cores, CoreId value) {
  const CoreId magnitude = Magnitude(cores, value);
  return cores.Call("nan", cores.Compare(kLess, cores.Constant(31, Largest(kFloat32)), magnitude));
}

CoreId Unordered(CoreBuilder& cores, CoreId a, CoreId b) {
  const CoreId a_nan = IsNan(cores, a);
  return cores.Call("unordered", cores.Binary(kOr, a_nan, IsNan(cores, b)));
}

// Whether a is below b, with -0 below +0 and NaNs aside.
CoreId Precedes(CoreBuilder& cores, CoreId a, CoreId b) {
  const auto key = [&](CoreId value) {
    const CoreId flip = cores.Resize(cores.Replicate(Sign(cores, value), 31), 32);
    return cores.Call("key", cores.Binary(kXor, value, flip));
  };
  const CoreId a_key = key(a);
  return cores.Compare(kLessSigned, a_key, key(b));
}

CoreId Extreme(CoreBuilder& cores, Op op, CoreId a, CoreId b) {
  const CoreId less = Precedes(cores, a, b);
  const CoreId choice = op == Op::kMin ? cores.Select(less, a, b) : cores.Select(less, b, a);
  const CoreId unordered = Unordered(cores, a, b);
  return cores.Select(unordered, cores.Constant(32, kQuietNan), choice);
}

CoreId Compare(CoreBuilder& cores, Op op, CoreId a, CoreId b) {
  const CoreId a_magnitude = Magnitude(cores, a);
  const CoreId nonzero = cores.Any(cores.Concat(a_magnitude, Magnitude(cores, b)));
  const CoreId no = cores.Constant(1, 0);
  CoreId ordered = 0;
  if (op == Op::kLess) {
    ordered = cores.Binary(kAnd, nonzero, Precedes(cores, a, b));
  } else {
    const CoreId holds = op == Op::kEqual ? cores.Compare(kEqual, a, b) : cores.Not(Precedes(cores, b, a));
    ordered = cores.Select(nonzero, holds, cores.Constant(1, 1));
  }
  return cores.Select(Unordered(cores, a, b), no, cores.Call("ordered", ordered));
}

// Dividing by a power of two is multiplying by its reciprocal, where that is normal.
CoreId Divide(CoreBuilder& cores, CoreId a, CoreId b) {
  const auto divisor = static_cast<Bits>(cores.ConstantOf(b).value_or(0));
  const Bits exponent = divisor >> kFractionBits & 0xff;
  if ((divisor & Mask(kFractionBits)) != 0 || exponent == 0 || exponent >= 2 * kBias) {
    return cores.Binary(kFloatDivide, a, b);
  }
  const Bits reciprocal = (divisor & ~Mask(31)) | (2 * kBias - exponent) << kFractionBits;
  return cores.Binary(kFloatMultiply, a, cores.Constant(32, reciprocal));
}

CoreId ToFloat(CoreBuilder& cores, CoreId value, Type from) {
  const CoreId negative = IsSigned(from) ? Sign(cores, value) : cores.Constant(1, 0);
  const CoreId magnitude = cores.Call("magnitude", NegateIf(cores, negative, value));
  const int width = cores.SignificantBits(magnitude) <= 32 ? 32 : 64;
  return cores.Make(kToFloat, 32, {cores.Resize(magnitude, width), negative}, from.fraction);
}

// The significand starts at the top of a field that holds the result, and moves down. Subnormals move out of it.
CoreId FromFloat(CoreBuilder& cores, CoreId value, Type to) {
  const int field = std::max(to.bits, kFractionBits + 1);
  const int exponent_of_one = kBias - to.fraction;
  const CoreId sign = Sign(cores, value);
  const CoreId exponent = cores.Call("exponent", cores.Slice(value, kFractionBits, 8));
  const CoreId fraction = cores.Slice(value, 0, kFractionBits);
  const CoreId significand = cores.Scale(cores.Concat(cores.Constant(1, 1), fraction), field - kFractionBits - 1);
  const CoreId distance =
      cores.Call("distance", cores.Binary(kSubtract, cores.Constant(8, exponent_of_one + field - 1), exponent));
  const CoreId magnitude = cores.Resize(Shift(cores, kShiftRight, significand, distance), to.bits);
  const CoreId zero = cores.Constant(to.bits, 0);
  const CoreId exact = IsSigned(to) ? NegateIf(cores, sign, magnitude) : cores.Select(sign, zero, magnitude);

  const CoreId too_large = cores.Constant(8, exponent_of_one + to.bits - (IsSigned(to) ? 1 : 0));
  const CoreId fits = cores.Call("fits", cores.Compare(kLess, exponent, too_large));
  const CoreId largest = cores.Constant(to.bits, Largest(to));
  const CoreId limit = cores.Call("limit", cores.Select(sign, cores.Constant(to.bits, Smallest(to)), largest));
  return cores.Select(fits, exact, cores.Select(IsNan(cores, value), zero, limit));
}

}  // namespace

CoreId ExpandFloat(CoreBuilder& cores, Op op, Type type, CoreId a, CoreId b) {
  if (op == Op::kAdd) return cores.Binary(kFloatAdd, a, b);
  if (type == kFloat32) {
    switch (op) {
      case Op::kSubtract: return cores.Binary(kFloatAdd, a, Negate(cores, b));
      case Op::kMultiply: return cores.Binary(kFloatMultiply, a, b);
      case Op::kDivide: return Divide(cores, a, b);
      case Op::kNegate: return Negate(cores, a);
      case Op::kAbs: return cores.Resize(Magnitude(cores, a), 32);
      case Op::kSqrt: return cores.Make(kFloatSqrt, 32, {a});
      case Op::kMin:
      case Op::kMax: return Extreme(cores, op, a, b);
      case Op::kEqual:
      case Op::kLess:
      case Op::kLessEqual: return Compare(cores, op, a, b);
      default: break;
    }
  }
  throw InternalError("no hardware for " + std::string(Name(op)) + " on " + ToString(type));
}

CoreId ExpandFloatCast(CoreBuilder& cores, CoreId value, Type from, Type to) {
  if (from == kFloat32 && to == kFloat64) return cores.Make(kFloatWiden, 64, {value});
  if (from == kFloat64 && to == kFloat32) return cores.Make(kFloatNarrow, 32, {value});
  if (from == kFloat64 || to == kFloat64) {
    throw InternalError("no hardware for a cast from " + ToString(from) + " to " + ToString(to));
  }
  if (from != to) return to == kFloat32 ? ToFloat(cores, value, from) : FromFloat(cores, value, to);
  const CoreId nan = IsNan(cores, value);
  return cores.Select(nan, cores.Constant(32, kQuietNan), value);
}

}  // namespace edgemill::ir
