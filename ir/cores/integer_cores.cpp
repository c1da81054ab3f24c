#include "ir/cores/integer_cores.h"

#include <algorithm>
#include <bit>

#include "edgemill/support/error.h"
#include "ir/cores/product_cores.h"

namespace edgemill::ir {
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

CoreId SaturatingSum(CoreBuilder& cores, CoreKind kind, Type type, CoreId a, CoreId b) {
  const CoreId wide_a = cores.Resize(a, type.bits + 1, IsSigned(type));
  const CoreId wide_b = cores.Resize(b, type.bits + 1, IsSigned(type));
  return Clamp(cores, cores.Binary(kind, wide_a, wide_b), IsSigned(type) || kind == kSubtract, type);
}

// The low `width` bits of the exact product, scaled to the type.
CoreId ScaledProduct(CoreBuilder& cores, Type type, CoreId a, CoreId b, int width) {
  const int exact_bits = width + type.fraction;
  const CoreId product = IsSigned(type) ? SignedProduct(cores, a, b, exact_bits) : Product(cores, a, b, exact_bits);
  return cores.Slice(product, type.fraction, width);
}

CoreId Divide(CoreBuilder& cores, Type type, CoreId a, CoreId b) {
  const CoreId dividend = cores.Scale(cores.Trim(Magnitude(cores, a, type)), type.fraction);
  const CoreId divisor = cores.Trim(Magnitude(cores, b, type));
  const auto power = cores.Log2Of(divisor);
  const CoreId quotient = power ? cores.Scale(dividend, -*power) : cores.Binary(kQuotient, dividend, divisor);
  const CoreId a_negative = IsNegative(cores, a, type);
  const CoreId negative = cores.Call("negative", cores.Binary(kXor, a_negative, IsNegative(cores, b, type)));
  const CoreId result = NegateIf(cores, negative, cores.Resize(quotient, type.bits));
  const CoreId limit = Limit(cores, a_negative, type);
  return cores.Select(cores.Any(b), result, limit);
}

CoreId Remainder(CoreBuilder& cores, Type type, CoreId a, CoreId b) {
  if (cores.ConstantOf(b) == WideBits{0}) return a;
  const CoreId dividend = cores.Trim(Magnitude(cores, a, type));
  CoreId divisor = cores.Trim(Magnitude(cores, b, type));
  if (!cores.ConstantOf(divisor))
    divisor = cores.Resize(divisor, std::max(cores.Width(divisor), cores.Width(dividend)));
  const auto power = cores.Log2Of(divisor);
  if (power == 0) return cores.Constant(type.bits, 0);
  const CoreId remainder =
      power ? cores.Resize(dividend, *power) : cores.Make(kRemainder, cores.Width(divisor), {dividend, divisor});
  const CoreId negative = IsNegative(cores, a, type);
  return NegateIf(cores, negative, cores.Resize(remainder, type.bits));
}

CoreId SquareRoot(CoreBuilder& cores, Type type, CoreId a) {
  const CoreId radicand = cores.Scale(cores.Trim(a), type.fraction);
  const int steps = std::max((cores.Width(radicand) + 1) / 2, 2);
  const CoreId root = cores.Resize(cores.Make(kRoot, steps, {cores.Resize(radicand, 2 * steps)}), type.bits);
  const CoreId negative = IsNegative(cores, a, type);
  return cores.Select(negative, cores.Constant(type.bits, 0), root);
}

// Adds neighbouring counts in place until each byte holds its own, then adds the halves of what is left.
CoreId PopCount(CoreBuilder& cores, CoreId value) {
  const auto result_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(cores.Width(value))));
  const auto padded_bits = static_cast<int>(std::bit_ceil(static_cast<unsigned>(cores.Width(value))));
  CoreId counts = cores.Resize(value, padded_bits);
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
  return cores.Resize(counts, result_bits);
}

CoreId Mix(CoreBuilder& cores, CoreId hash) {
  const auto fold = [&](CoreId value, int distance) {
    return cores.Call("mixed", cores.Binary(kXor, value, cores.Resize(cores.Scale(value, -distance), 32)));
  };
  hash = fold(hash, 16);
  hash = fold(Product(cores, hash, cores.Constant(32, 0x85ebca6b), 32), 13);
  return fold(Product(cores, hash, cores.Constant(32, 0xc2b2ae35), 32), 16);
}

CoreId Hash(CoreBuilder& cores, CoreId value) {
  const CoreId high = Mix(cores, cores.Resize(cores.Scale(value, -32), 32));
  return Mix(cores, cores.Binary(kXor, cores.Resize(value, 32), high));
}

}  // namespace

CoreId NegateIf(CoreBuilder& cores, CoreId condition, CoreId value) {
  const CoreId negated = cores.Call("negated", cores.Binary(kSubtract, cores.ConstantLike(value, 0), value));
  return cores.Select(condition, negated, value);
}

CoreId Shift(CoreBuilder& cores, CoreKind kind, CoreId value, CoreId distance) {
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

CoreId ExpandIntegerCast(CoreBuilder& cores, CoreId value, Type from, Type to, bool saturating) {
  const CoreId scaled = cores.Scale(value, to.fraction - from.fraction, IsSigned(from));
  return saturating ? Clamp(cores, scaled, IsSigned(from), to) : cores.Resize(scaled, to.bits, IsSigned(from));
}

CoreId ExpandInteger(CoreBuilder& cores, Op op, Type type, CoreId a, CoreId b) {
  const bool is_signed = IsSigned(type);
  const CoreKind less = is_signed ? kLessSigned : kLess;
  switch (op) {
    case Op::kAdd: return cores.Binary(kAdd, a, b);
    case Op::kSubtract: return cores.Binary(kSubtract, a, b);
    case Op::kMultiply: return ScaledProduct(cores, type, a, b, type.bits);
    case Op::kDivide: return Divide(cores, type, a, b);
    case Op::kRemainder: return Remainder(cores, type, a, b);
    case Op::kNegate: return NegateIf(cores, cores.Constant(1, 1), a);
    case Op::kAbs: return Magnitude(cores, a, type);
    case Op::kSqrt: return SquareRoot(cores, type, a);
    case Op::kMin: return cores.Select(cores.Compare(less, a, b), a, b);
    case Op::kMax: return cores.Select(cores.Compare(less, a, b), b, a);
    case Op::kSaturatingAdd: return SaturatingSum(cores, kAdd, type, a, b);
    case Op::kSaturatingSubtract: return SaturatingSum(cores, kSubtract, type, a, b);
    case Op::kSaturatingMultiply:
      return Clamp(cores, ScaledProduct(cores, type, a, b, 2 * type.bits - type.fraction), is_signed, type);
    case Op::kAnd: return cores.Binary(kAnd, a, b);
    case Op::kOr: return cores.Binary(kOr, a, b);
    case Op::kXor: return cores.Binary(kXor, a, b);
    case Op::kNot: return cores.Not(a);
    case Op::kShiftLeft: return Shift(cores, kShiftLeft, a, b);
    case Op::kShiftRight: return Shift(cores, is_signed ? kShiftRightSigned : kShiftRight, a, b);
    case Op::kEqual: return cores.Compare(kEqual, a, b);
    case Op::kLess: return cores.Compare(less, a, b);
    case Op::kLessEqual: return cores.Compare(is_signed ? kLessEqualSigned : kLessEqual, a, b);
    case Op::kPopCount: return PopCount(cores, a);
    case Op::kHash: return Hash(cores, a);
    default: throw InternalError("no hardware for " + std::string(Name(op)) + " on " + ToString(type));
  }
}

}  // namespace edgemill::ir
