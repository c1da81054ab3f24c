#include "ir/cores/float_cores.h"

#include <algorithm>

#include "ir/cores/built_floats.h"
#include "ir/cores/integer_cores.h"
#include "ir/float36.h"

namespace edgemill::ir::float_cores {
namespace {

using enum CoreKind;
using integer_cores::NegateIf;

Type FloatOf(const CoreBuilder& cores, CoreId value) { return {Kind::kFloat, cores.Width(value)}; }
CoreId Nan(CoreBuilder& cores, Type type) { return cores.Constant(type.bits, QuietNan(type)); }

CoreId Sign(CoreBuilder& cores, CoreId value) { return cores.Call("sign", cores.TopBit(value)); }
CoreId Magnitude(CoreBuilder& cores, CoreId value) {
  return cores.Call("magnitude", cores.Slice(value, 0, cores.Width(value) - 1));
}

CoreId Negated(CoreBuilder& cores, CoreId value) {
  return cores.Call("negated", cores.Binary(kXor, value, cores.ConstantLike(value, SignBit(FloatOf(cores, value)))));
}

CoreId IsNan(CoreBuilder& cores, CoreId value) {
  const CoreId magnitude = Magnitude(cores, value);
  const CoreId infinity = cores.ConstantLike(magnitude, Largest(FloatOf(cores, value)));
  return cores.Call("nan", cores.Compare(kLess, infinity, magnitude));
}

// Binary32 has more than twice the bits of binary16, so rounding to it first changes no sum.
CoreId Sum(CoreBuilder& cores, CoreId a, CoreId b) {
  if (FloatOf(cores, a) != kFloat16) return cores.Binary(kFloatAdd, a, b);
  const CoreId wide_a = built_floats::Convert(cores, a, kFloat16, kFloat32);
  const CoreId sum = cores.Binary(kFloatAdd, wide_a, built_floats::Convert(cores, b, kFloat16, kFloat32));
  return built_floats::Convert(cores, sum, kFloat32, kFloat16);
}

CoreId Unordered(CoreBuilder& cores, CoreId a, CoreId b) {
  const CoreId a_nan = IsNan(cores, a);
  return cores.Call("unordered", cores.Binary(kOr, a_nan, IsNan(cores, b)));
}

// Whether a is below b, with -0 below +0 and NaNs aside.
CoreId Precedes(CoreBuilder& cores, CoreId a, CoreId b) {
  const auto key = [&](CoreId value) {
    const CoreId flip = cores.Resize(cores.Replicate(Sign(cores, value), cores.Width(value) - 1), cores.Width(value));
    return cores.Call("key", cores.Binary(kXor, value, flip));
  };
  const CoreId a_key = key(a);
  return cores.Compare(kLessSigned, a_key, key(b));
}

CoreId ToFloat(CoreBuilder& cores, CoreId value, Type from) {
  const CoreId negative = IsSigned(from) ? Sign(cores, value) : cores.Constant(1, 0);
  const CoreId magnitude = cores.Call("magnitude", NegateIf(cores, negative, value));
  const int width = cores.SignificantBits(magnitude) <= 32 ? 32 : 64;
  return cores.Make(kToFloat, 32, {cores.Resize(magnitude, width), negative}, from.fraction);
}

// The significand starts at the top of a field that holds the result, and moves down. Subnormals move out of it.
CoreId FromFloat(CoreBuilder& cores, CoreId value, Type to) {
  const Type from = FloatOf(cores, value);
  const int fraction_bits = FractionBits(from), field = std::max(to.bits, fraction_bits + 1);
  const int exponent_of_one = ExponentBias(from) - to.fraction;
  const CoreId sign = Sign(cores, value);
  const CoreId exponent = cores.Call("exponent", cores.Slice(value, fraction_bits, ExponentBits(from)));
  const CoreId fraction = cores.Slice(value, 0, fraction_bits);
  const CoreId significand = cores.Scale(cores.Concat(cores.Constant(1, 1), fraction), field - fraction_bits - 1);
  const CoreId distance = cores.Call(
      "distance", cores.Binary(kSubtract, cores.ConstantLike(exponent, exponent_of_one + field - 1), exponent));
  const CoreId magnitude = cores.Resize(integer_cores::Shifted(cores, kShiftRight, significand, distance), to.bits);
  const CoreId zero = cores.Constant(to.bits, 0);
  const CoreId exact = IsSigned(to) ? NegateIf(cores, sign, magnitude) : cores.Select(sign, zero, magnitude);

  const CoreId too_large = cores.ConstantLike(exponent, exponent_of_one + to.bits - (IsSigned(to) ? 1 : 0));
  const CoreId fits = cores.Call("fits", cores.Compare(kLess, exponent, too_large));
  const CoreId largest = cores.Constant(to.bits, Largest(to));
  const CoreId limit = cores.Call("limit", cores.Select(sign, cores.Constant(to.bits, Smallest(to)), largest));
  return cores.Select(fits, exact, cores.Select(IsNan(cores, value), zero, limit));
}

// As float36::Narrow.
CoreId Narrowed(CoreBuilder& cores, CoreId value) {
  constexpr int kExtra = float36::kExtraBits;
  const CoreId beyond_tie = cores.Any(cores.Concat(cores.Slice(value, kExtra, 1), cores.Slice(value, 0, kExtra - 1)));
  const CoreId up = cores.Call("round_up", cores.Binary(kAnd, cores.Slice(value, kExtra - 1, 1), beyond_tie));
  return cores.Binary(kAdd, cores.Slice(value, kExtra, 32), cores.Resize(up, 32));
}

}  // namespace

CoreId Add(CoreBuilder& cores, const Operands& in) { return Sum(cores, in.a, in.b); }
CoreId Subtract(CoreBuilder& cores, const Operands& in) { return Sum(cores, in.a, Negated(cores, in.b)); }
CoreId Negate(CoreBuilder& cores, const Operands& in) { return Negated(cores, in.a); }
CoreId Abs(CoreBuilder& cores, const Operands& in) { return cores.Resize(Magnitude(cores, in.a), in.first.bits); }

CoreId Multiply(CoreBuilder& cores, const Operands& in) {
  return in.first == kFloat32 ? cores.Binary(kFloatMultiply, in.a, in.b) : built_floats::Multiply(cores, in);
}

CoreId SquareRoot(CoreBuilder& cores, const Operands& in) {
  return in.first == kFloat32 ? cores.Make(kFloatSqrt, 32, {in.a}) : built_floats::SquareRoot(cores, in);
}

CoreId Extreme(CoreBuilder& cores, const Operands& in) {
  const CoreId less = Precedes(cores, in.a, in.b);
  const CoreId choice = in.op == Op::kMin ? cores.Select(less, in.a, in.b) : cores.Select(less, in.b, in.a);
  const CoreId unordered = Unordered(cores, in.a, in.b);
  return cores.Select(unordered, Nan(cores, in.first), choice);
}

CoreId Compare(CoreBuilder& cores, const Operands& in) {
  const CoreId a_magnitude = Magnitude(cores, in.a);
  const CoreId nonzero = cores.Any(cores.Concat(a_magnitude, Magnitude(cores, in.b)));
  const CoreId no = cores.Constant(1, 0);
  CoreId ordered = 0;
  if (in.op == Op::kLess) {
    ordered = cores.Binary(kAnd, nonzero, Precedes(cores, in.a, in.b));
  } else {
    const CoreId holds =
        in.op == Op::kEqual ? cores.Compare(kEqual, in.a, in.b) : cores.Not(Precedes(cores, in.b, in.a));
    ordered = cores.Select(nonzero, holds, cores.Constant(1, 1));
  }
  return cores.Select(Unordered(cores, in.a, in.b), no, cores.Call("ordered", ordered));
}

// Dividing by a power of two is multiplying by its reciprocal, where that is normal.
CoreId Divide(CoreBuilder& cores, const Operands& in) {
  if (in.first != kFloat32) return built_floats::Divide(cores, in);
  constexpr int kFractionBits = FractionBits(kFloat32), kBias = ExponentBias(kFloat32);
  const auto divisor = static_cast<Bits>(cores.ConstantOf(in.b).value_or(0));
  const Bits exponent = divisor >> kFractionBits & 0xff;
  if ((divisor & Mask(kFractionBits)) != 0 || exponent == 0 || exponent >= 2 * kBias) {
    return cores.Binary(kFloatDivide, in.a, in.b);
  }
  const Bits reciprocal = (divisor & ~Mask(31)) | (2 * kBias - exponent) << kFractionBits;
  return cores.Binary(kFloatMultiply, in.a, cores.Constant(32, reciprocal));
}

CoreId Cast(CoreBuilder& cores, const Operands& in) {
  if (in.first == kFloat32 && in.result == kFloat64) return cores.Make(kFloatWiden, 64, {in.a});
  if (in.first == kFloat64 && in.result == kFloat32) return cores.Make(kFloatNarrow, 32, {in.a});
  if (in.first == kFloat32 && in.result == kFloat36) return cores.Scale(in.a, float36::kExtraBits);
  if (in.first == kFloat36 && in.result == kFloat32) return Narrowed(cores, in.a);
  if (in.first == in.result) {
    const CoreId nan = IsNan(cores, in.a);
    return cores.Select(nan, Nan(cores, in.first), in.a);
  }
  if (!IsFloat(in.first) && in.result == kFloat32) return ToFloat(cores, in.a, in.first);
  if (IsFloat(in.result)) return built_floats::Convert(cores, in.a, in.first, in.result);
  // A Fixed can hold the subnormals of binary16, which are normal in binary32.
  return FromFloat(cores, in.first == kFloat16 ? built_floats::Convert(cores, in.a, kFloat16, kFloat32) : in.a,
                   in.result);
}

}  // namespace edgemill::ir::float_cores
