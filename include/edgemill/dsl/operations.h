// Arithmetic on hardware values. ir/op.h defines each result. Types are checked while recording, where an error can
// name the line, both types and the remedy.
#pragma once

#include <bit>

#include "edgemill/dsl/fields.h"

namespace edgemill {
namespace dsl {

// Both operands have one type.
Handle Binary(ir::Op op, const Operand& first, const Operand& second, Overflow overflow = Overflow::kFails);
Handle Logical(ir::Op op, const Operand& first, const Operand& second);
Handle Shift(ir::Op op, const Operand& value, const Operand& distance, Overflow overflow = Overflow::kFails);
Handle ConvertType(ir::Op op, ir::Type result, const Operand& operand, Overflow overflow = Overflow::kFails);
Handle Join(const Value& high, const Value& low, Place place);
Handle Either(const Operand& condition, const Operand& if_true, const Operand& if_false);
Literal EitherLiteral(const Operand& condition, const Literal& if_true, const Literal& if_false);

// These lie beside Value, so that only an expression with a hardware value in it finds them.
Bool operator==(const Operand& a, const Operand& b);
Bool operator!=(const Operand& a, const Operand& b);
Bool operator<(const Operand& a, const Operand& b);
Bool operator<=(const Operand& a, const Operand& b);
Bool operator>(const Operand& a, const Operand& b);
Bool operator>=(const Operand& a, const Operand& b);

}  // namespace dsl

// Either operand may be a literal; the other gives the result's type.
#define EDGEMILL_FUNCTION(name, record, op, overflow)                                          \
  template <ir::Type kType>                                                                    \
  Scalar<kType> name(const Scalar<kType>& a, const dsl::Operand& b) {                          \
    return Scalar<kType>(dsl::record(ir::Op::op, {a, b.Where()}, b, dsl::Overflow::overflow)); \
  }                                                                                            \
  template <ir::Type kType>                                                                    \
  Scalar<kType> name(const dsl::Literal& a, const Scalar<kType>& b) {                          \
    return Scalar<kType>(dsl::record(ir::Op::op, a, {b, a.Where()}, dsl::Overflow::overflow)); \
  }
#define EDGEMILL_OPERATOR(symbol, record, op)                                  \
  EDGEMILL_FUNCTION(operator symbol, record, op, kFails)                       \
  template <ir::Type kType>                                                    \
  Scalar<kType>& operator symbol##=(Scalar<kType>& a, const dsl::Operand& b) { \
    return a = a symbol b;                                                     \
  }

EDGEMILL_OPERATOR(+, Binary, kAdd)
EDGEMILL_OPERATOR(-, Binary, kSubtract)
EDGEMILL_OPERATOR(*, Binary, kMultiply)
EDGEMILL_OPERATOR(/, Binary, kDivide)
EDGEMILL_OPERATOR(%, Binary, kRemainder)
EDGEMILL_OPERATOR(&, Binary, kAnd)
EDGEMILL_OPERATOR(|, Binary, kOr)
EDGEMILL_OPERATOR(^, Binary, kXor)
EDGEMILL_OPERATOR(<<, Shift, kShiftLeft)
EDGEMILL_OPERATOR(>>, Shift, kShiftRight)
EDGEMILL_FUNCTION(Min, Binary, kMin, kFails)
EDGEMILL_FUNCTION(Max, Binary, kMax, kFails)
EDGEMILL_FUNCTION(SaturatingAdd, Binary, kSaturatingAdd, kFails)
EDGEMILL_FUNCTION(SaturatingSubtract, Binary, kSaturatingSubtract, kFails)
EDGEMILL_FUNCTION(SaturatingMultiply, Binary, kSaturatingMultiply, kFails)
EDGEMILL_FUNCTION(WrappingAdd, Binary, kAdd, kWraps)
EDGEMILL_FUNCTION(WrappingSubtract, Binary, kSubtract, kWraps)
EDGEMILL_FUNCTION(WrappingMultiply, Binary, kMultiply, kWraps)
EDGEMILL_FUNCTION(WrappingDivide, Binary, kDivide, kWraps)
EDGEMILL_FUNCTION(WrappingShiftLeft, Shift, kShiftLeft, kWraps)

#undef EDGEMILL_OPERATOR
#undef EDGEMILL_FUNCTION

// These must match a hardware operand exactly, to be chosen over C++'s own. Both sides are always computed.
template <ir::Type kType>
Bool operator&&(const Scalar<kType>& a, const dsl::Operand& b) {
  return Bool(dsl::Logical(ir::Op::kAnd, {a, b.Where()}, b));
}

template <ir::Type kType>
Bool operator||(const Scalar<kType>& a, const dsl::Operand& b) {
  return Bool(dsl::Logical(ir::Op::kOr, {a, b.Where()}, b));
}

// With no operand to convert, these cannot learn their line, and are charged to the operation before them.
Bool operator&&(const Bool& a, bool b);
Bool operator&&(bool a, const Bool& b);
Bool operator||(const Bool& a, bool b);
Bool operator||(bool a, const Bool& b);
Bool operator!(const Bool& a);

template <ir::Type kType>
Bool operator!(const Scalar<kType>& a) {
  static_assert(kType == ir::kBool, "! needs a Bool; write x == 0, or ~x to invert the bits");
  return a;
}

template <ir::Type kType>
Scalar<kType> Abs(const Scalar<kType>& a, dsl::Place place = dsl::Place::current()) {
  return Scalar<kType>(dsl::Unary(ir::Op::kAbs, kType, a, place));
}

template <ir::Type kType>
Scalar<kType> WrappingAbs(const Scalar<kType>& a, dsl::Place place = dsl::Place::current()) {
  return Scalar<kType>(dsl::Unary(ir::Op::kAbs, kType, a, place, 0, dsl::Overflow::kWraps));
}

template <ir::Type kType>
Scalar<kType> WrappingNegate(const Scalar<kType>& a, dsl::Place place = dsl::Place::current()) {
  return Scalar<kType>(dsl::Unary(ir::Op::kNegate, kType, a, place, 0, dsl::Overflow::kWraps));
}

template <ir::Type kType>
Scalar<kType> Sqrt(const Scalar<kType>& a, dsl::Place place = dsl::Place::current()) {
  return Scalar<kType>(dsl::Unary(ir::Op::kSqrt, kType, a, place));
}

template <ir::Type kType>
Scalar<kType> Exp(const Scalar<kType>& a, dsl::Place place = dsl::Place::current()) {
  return Scalar<kType>(dsl::Unary(ir::Op::kExp, kType, a, place));
}

template <ir::Type kType>
Scalar<kType> Log(const Scalar<kType>& a, dsl::Place place = dsl::Place::current()) {
  return Scalar<kType>(dsl::Unary(ir::Op::kLog, kType, a, place));
}

// Each gives the narrowest UInt that holds the operand's width.
#define EDGEMILL_BIT_COUNT(name)                                                             \
  template <ir::Type kType>                                                                  \
  auto name(const Scalar<kType>& a, dsl::Place place = dsl::Place::current()) {              \
    using Count = UInt<static_cast<int>(std::bit_width(static_cast<unsigned>(kType.bits)))>; \
    return Count(dsl::Unary(ir::Op::k##name, Count::kType, a, place));                       \
  }

EDGEMILL_BIT_COUNT(PopCount)
EDGEMILL_BIT_COUNT(LeadingZeros)
EDGEMILL_BIT_COUNT(TrailingZeros)

#undef EDGEMILL_BIT_COUNT

inline UInt<32> Hash(const dsl::Value& a, dsl::Place place = dsl::Place::current()) {
  return UInt<32>(dsl::Unary(ir::Op::kHash, UInt<32>::kType, a, place));
}

// Bits kHigh down to kLow, both included.
template <int kHigh, int kLow, ir::Type kType>
auto Slice(const Scalar<kType>& a, dsl::Place place = dsl::Place::current()) {
  static_assert(0 <= kLow && kLow <= kHigh && kHigh < kType.bits, "Slice<High, Low> must lie within the value's bits");
  using Part = UInt<kHigh - kLow + 1>;
  return Part(dsl::Unary(ir::Op::kSlice, Part::kType, a, place, kLow));
}

template <ir::Type kHigh, ir::Type kLow>
auto Concat(const Scalar<kHigh>& high, const Scalar<kLow>& low, dsl::Place place = dsl::Place::current()) {
  return UInt<kHigh.bits + kLow.bits>(dsl::Join(high, low, place));
}

template <dsl::ScalarType T>
T Cast(const dsl::Operand& a) {
  return T(dsl::ConvertType(ir::Op::kCast, T::kType, a));
}

template <dsl::ScalarType T>
T SaturatingCast(const dsl::Operand& a) {
  return T(dsl::ConvertType(ir::Op::kSaturatingCast, T::kType, a));
}

template <dsl::ScalarType T>
T WrappingCast(const dsl::Operand& a) {
  return T(dsl::ConvertType(ir::Op::kCast, T::kType, a, dsl::Overflow::kWraps));
}

template <dsl::ScalarType T>
T Reinterpret(const dsl::Value& a, dsl::Place place = dsl::Place::current()) {
  return T(dsl::ConvertType(ir::Op::kReinterpret, T::kType, {a, place}));
}

template <ir::Type kType>
Scalar<kType> Select(const dsl::Operand& condition, const Scalar<kType>& if_true, const dsl::Operand& if_false) {
  return Scalar<kType>(dsl::Either(condition, {if_true, condition.Where()}, if_false));
}

template <ir::Type kType>
Scalar<kType> Select(const dsl::Operand& condition, const dsl::Literal& if_true, const Scalar<kType>& if_false) {
  return Scalar<kType>(dsl::Either(condition, if_true, {if_false, condition.Where()}));
}

// Like a literal, the result takes the type of whatever it meets.
inline dsl::Literal Select(const dsl::Operand& condition, const dsl::Literal& if_true, const dsl::Literal& if_false) {
  return dsl::EitherLiteral(condition, if_true, if_false);
}

template <typename T>
  requires dsl::RecordType<T> || dsl::VectorType<T>
dsl::Plain<T> Select(const dsl::Operand& condition, const T& if_true, const dsl::Plain<T>& if_false) {
  using Record = dsl::Plain<T>;
  const Bool truth(condition.As(ir::kBool).GetHandle());
  return dsl::Unflatten<Record>(
      dsl::Choose({dsl::Flatten<Record>(if_false), dsl::Flatten<Record>(if_true)}, {truth, condition.Where()}));
}

}  // namespace edgemill
