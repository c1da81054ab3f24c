#include "ir/cores/integer_cores.h"

#include <algorithm>
#include <bit>

#include "ir/cores/product_cores.h"
#include "ir/floats/words.h"

namespace edgemill::ir::integer_cores {
namespace {

using enum CoreKind;

CoreId IsNegative(CoreBuilder& cores, CoreId value, Type type) {
  return IsSigned(type) ? cores.Call("sign", cores.TopBit(value)) : cores.Constant(1, 0);
}

CoreId Magnitude(CoreBuilder& cores, CoreId value, Type type) {
  return cores.Call("magnitude", NegateIf(cores, IsNegative(cores, value, type), value));
}

// The end of the type's range on one side of zero.
CoreId Limit(CoreBuilder& cores, CoreId negative, Type type) {
  const CoreId smallest = cores.Constant(type.bits, Smallest(type));
  return cores.Call("limit", cores.Select(negative, smallest, cores.Constant(type.bits, Largest(type))));
}

CoreId Clamp(CoreBuilder& cores, CoreId value, bool is_signed, Type type) {
  const int magnitude_bits = type.bits - (IsSigned(type) ? 1 : 0);
  const int excess_bits = cores.Width(value) - magnitude_bits;
  const CoreId negative = is_signed ? cores.Call("sign", cores.TopBit(value)) : cores.Constant(1, 0);
  const CoreId wrapped = cores.Call("wrapped", cores.Resize(value, type.bits, is_signed));
  CoreId overflow = IsSigned(type) ? cores.Constant(1, 0) : negative;
  if (excess_bits > (is_signed ? 1 : 0)) {
    CoreId excess = cores.Slice(value, magnitude_bits, excess_bits);
    if (IsSigned(type)) excess = cores.Binary(kXor, excess, cores.Replicate(negative, excess_bits));
    overflow = cores.Call("overflow", cores.Any(cores.Call("excess", excess)));
  }
  return cores.Select(overflow, Limit(cores, negative, type), wrapped);
}

// The low `width` bits of the exact product, scaled to the type.
CoreId ScaledProduct(CoreBuilder& cores, const Operands& in, int width) {
  const int exact_bits = width + in.first.fraction;
  const CoreId product =
      IsSigned(in.first) ? SignedProduct(cores, in.a, in.b, exact_bits) : Product(cores, in.a, in.b, exact_bits);
  return cores.Slice(product, in.first.fraction, width);
}

CoreId Mix(CoreBuilder& cores, CoreId hash) {
  const auto fold = [&](CoreId value, int distance) {
    return cores.Call("mixed", cores.Binary(kXor, value, cores.Resize(cores.Scale(value, -distance), 32)));
  };
  hash = fold(hash, 16);
  hash = fold(Product(cores, hash, cores.Constant(32, 0x85ebca6b), 32), 13);
  return fold(Product(cores, hash, cores.Constant(32, 0xc2b2ae35), 32), 16);
}

}  // namespace

CoreId NegateIf(CoreBuilder& cores, CoreId condition, CoreId value) {
  const CoreId negated = cores.Call("negated", cores.Binary(kSubtract, cores.ConstantLike(value, 0), value));
  return cores.Select(condition, negated, value);
}

CoreId Shifted(CoreBuilder& cores, CoreKind kind, CoreId value, CoreId distance) {
  const int width = cores.Width(value);
  const bool is_signed = kind == kShiftRightSigned;
  if (const auto constant = cores.ConstantOf(distance)) {
    const auto places = static_cast<int>(std::min<WideBits>(*constant, width));
    return cores.Resize(cores.Scale(value, kind == kShiftLeft ? places : -places, is_signed), width, is_signed);
  }
  const auto near_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(width - 1)));
  const CoreId near =
      near_bits == 0 ? value
                     : cores.Binary(kind, value, cores.Slice(distance, 0, std::min(near_bits, cores.Width(distance))));
  const CoreId far = cores.Call("far", cores.Any(cores.Scale(distance, -near_bits)));
  return cores.Select(far, is_signed ? cores.Replicate(cores.TopBit(value), width) : cores.Constant(width, 0), near);
}

CoreId Multiply(CoreBuilder& cores, const Operands& in) { return ScaledProduct(cores, in, in.first.bits); }

CoreId Divide(CoreBuilder& cores, const Operands& in) {
  const CoreId dividend = cores.Scale(cores.Trim(Magnitude(cores, in.a, in.first)), in.first.fraction);
  const CoreId divisor = cores.Trim(Magnitude(cores, in.b, in.first));
  const auto power = cores.Log2Of(divisor);
  const CoreId quotient = power ? cores.Scale(dividend, -*power) : cores.Binary(kQuotient, dividend, divisor);
  const CoreId a_negative = IsNegative(cores, in.a, in.first);
  const CoreId negative = cores.Call("negative", cores.Binary(kXor, a_negative, IsNegative(cores, in.b, in.first)));
  const CoreId result = NegateIf(cores, negative, cores.Resize(quotient, in.first.bits));
  const CoreId limit = Limit(cores, a_negative, in.first);
  return cores.Select(cores.Any(in.b), result, limit);
}

CoreId Remainder(CoreBuilder& cores, const Operands& in) {
  if (cores.ConstantOf(in.b) == WideBits{0}) return in.a;
  const CoreId dividend = cores.Trim(Magnitude(cores, in.a, in.first));
  CoreId divisor = cores.Trim(Magnitude(cores, in.b, in.first));
  if (!cores.ConstantOf(divisor))
    divisor = cores.Resize(divisor, std::max(cores.Width(divisor), cores.Width(dividend)));
  const auto power = cores.Log2Of(divisor);
  if (power == 0) return cores.Constant(in.first.bits, 0);
  const CoreId remainder =
      power ? cores.Resize(dividend, *power) : cores.Make(kRemainder, cores.Width(divisor), {dividend, divisor});
  const CoreId negative = IsNegative(cores, in.a, in.first);
  return NegateIf(cores, negative, cores.Resize(remainder, in.first.bits));
}

CoreId SquareRoot(CoreBuilder& cores, const Operands& in) {
  const CoreId radicand = cores.Scale(cores.Trim(in.a), in.first.fraction);
  const int steps = std::max((cores.Width(radicand) + 1) / 2, 2);
  const CoreId root = cores.Resize(cores.Make(kRoot, steps, {cores.Resize(radicand, 2 * steps)}), in.first.bits);
  const CoreId negative = IsNegative(cores, in.a, in.first);
  return cores.Select(negative, cores.Constant(in.first.bits, 0), root);
}

CoreId Negate(CoreBuilder& cores, const Operands& in) { return NegateIf(cores, cores.Constant(1, 1), in.a); }
CoreId Abs(CoreBuilder& cores, const Operands& in) { return Magnitude(cores, in.a, in.first); }

CoreId Extreme(CoreBuilder& cores, const Operands& in) {
  const CoreId less = cores.Compare(IsSigned(in.first) ? kLessSigned : kLess, in.a, in.b);
  return in.op == Op::kMin ? cores.Select(less, in.a, in.b) : cores.Select(less, in.b, in.a);
}

CoreId SaturatingSum(CoreBuilder& cores, const Operands& in) {
  const CoreKind kind = in.op == Op::kSaturatingAdd ? kAdd : kSubtract;
  const CoreId wide_a = cores.Resize(in.a, in.first.bits + 1, IsSigned(in.first));
  const CoreId wide_b = cores.Resize(in.b, in.first.bits + 1, IsSigned(in.first));
  return Clamp(cores, cores.Binary(kind, wide_a, wide_b), IsSigned(in.first) || kind == kSubtract, in.first);
}

CoreId SaturatingMultiply(CoreBuilder& cores, const Operands& in) {
  return Clamp(cores, ScaledProduct(cores, in, 2 * in.first.bits - in.first.fraction), IsSigned(in.first), in.first);
}

CoreId Shift(CoreBuilder& cores, const Operands& in) {
  const CoreKind right = IsSigned(in.first) ? kShiftRightSigned : kShiftRight;
  return Shifted(cores, in.op == Op::kShiftLeft ? kShiftLeft : right, in.a, in.b);
}

CoreId Cast(CoreBuilder& cores, const Operands& in) {
  const bool is_signed = IsSigned(in.first);
  const CoreId scaled = cores.Scale(in.a, in.result.fraction - in.first.fraction, is_signed);
  return in.op == Op::kCast ? cores.Resize(scaled, in.result.bits, is_signed)
                            : Clamp(cores, scaled, is_signed, in.result);
}

CoreId Slice(CoreBuilder& cores, const Operands& in) {
  return cores.Slice(in.a, static_cast<int>(in.index), in.result.bits);
}

// Adds neighbouring counts in place until each byte holds its own, then adds the halves of what is left.
CoreId PopCount(CoreBuilder& cores, const Operands& in) {
  const auto padded_bits = static_cast<int>(std::bit_ceil(static_cast<unsigned>(cores.Width(in.a))));
  CoreId counts = cores.Resize(in.a, padded_bits);
  for (int field = 1; field < std::min(padded_bits, 8); field *= 2) {
    const CoreId low_fields = cores.Constant(padded_bits, ~Bits{0} / ((Bits{1} << field) + 1));
    const CoreId low = cores.Binary(kAnd, counts, low_fields);
    const CoreId high = cores.Binary(kAnd, cores.Resize(cores.Scale(counts, -field), padded_bits), low_fields);
    counts = cores.Binary(kAdd, low, high);
  }
  for (int half = padded_bits / 2; half >= 8; half /= 2) {
    const CoreId low = cores.Slice(counts, 0, half);
    counts = cores.Binary(kAdd, low, cores.Slice(counts, half, half));
  }
  return cores.Resize(counts, in.result.bits);
}

// A one below the value stops the count at its width.
CoreId LeadingZeros(CoreBuilder& cores, const Operands& in) {
  const Signal stopped(cores, cores.Concat(in.a, cores.Constant(1, 1)));
  return words::Normalise(stopped).distance.Resize(in.result.bits).Id();
}

CoreId TrailingZeros(CoreBuilder& cores, const Operands& in) {
  const Signal value(cores, in.a);
  Operands below_first_one = in;
  below_first_one.a = (~value & (value - words::Like(value, 1))).Id();
  return PopCount(cores, below_first_one);
}

CoreId Hash(CoreBuilder& cores, const Operands& in) {
  const CoreId high = Mix(cores, cores.Resize(cores.Scale(in.a, -32), 32));
  return Mix(cores, cores.Binary(kXor, cores.Resize(in.a, 32), high));
}

}  // namespace edgemill::ir::integer_cores
