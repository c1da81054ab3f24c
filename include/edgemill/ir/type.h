#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace edgemill::ir {

// A value's bit pattern. Bits above its type's width are zero.
using Bits = uint64_t;

enum class Kind : uint8_t {
  kBool,
  kUInt,
  kInt,    // Two's complement.
  kFixed,  // Two's complement, scaled by 2^-fraction.
  kFloat,  // IEEE 754.
  kVertex  // A vertex's rank, or kNoVertex. Compares as unsigned.
};

// A scalar of 1 to 64 bits. Records and arrays reach the IR as their scalar fields.
struct Type {
  Kind kind = Kind::kBool;
  int bits = 1;
  int fraction = 0;

  auto operator<=>(const Type&) const = default;
};

constexpr Type kBool{Kind::kBool, 1};
constexpr Type kFloat16{Kind::kFloat, 16};
constexpr Type kFloat32{Kind::kFloat, 32};
constexpr Type kFloat36{Kind::kFloat, 36};  // Only in accumulators: binary32 with four more bits of fraction.
constexpr Type kFloat64{Kind::kFloat, 64};
constexpr Type kVertex{Kind::kVertex, 32};
constexpr Type UIntType(int bits) { return {Kind::kUInt, bits}; }
constexpr Type IntType(int bits) { return {Kind::kInt, bits}; }
// `integer` includes the sign bit.
constexpr Type FixedType(int integer, int fraction) { return {Kind::kFixed, integer + fraction, fraction}; }

constexpr Bits kNoVertex = 0xffffffff;

constexpr bool IsInteger(Type type) { return type.kind == Kind::kUInt || type.kind == Kind::kInt; }
constexpr bool IsNumber(Type type) { return type.kind != Kind::kBool && type.kind != Kind::kVertex; }
constexpr bool IsSigned(Type type) { return type.kind == Kind::kInt || type.kind == Kind::kFixed; }
constexpr bool IsFloat(Type type) { return type.kind == Kind::kFloat; }
constexpr Bits Mask(int bits) { return bits >= 64 ? ~Bits{0} : (Bits{1} << bits) - 1; }

// The fields of a float.
constexpr int ExponentBits(Type type) { return type == kFloat16 ? 5 : type == kFloat64 ? 11 : 8; }
constexpr int FractionBits(Type type) { return type.bits - 1 - ExponentBits(type); }
constexpr int ExponentBias(Type type) { return (1 << (ExponentBits(type) - 1)) - 1; }
constexpr Bits SignBit(Type type) { return Bits{1} << (type.bits - 1); }

// The ends of a type's order: the infinities for a float.
constexpr Bits Largest(Type type) {
  return IsFloat(type) ? Mask(ExponentBits(type)) << FractionBits(type) : Mask(type.bits - (IsSigned(type) ? 1 : 0));
}
constexpr Bits Smallest(Type type) {
  if (IsFloat(type)) return SignBit(type) | Largest(type);
  return IsSigned(type) ? SignBit(type) : 0;
}

// Numbers the values of one type in ascending order, with -0 below +0.
constexpr Bits OrderOf(Type type, Bits bits) {
  if (IsFloat(type) && (bits & SignBit(type)) != 0) return ~bits & Mask(type.bits);
  return IsFloat(type) || IsSigned(type) ? bits ^ SignBit(type) : bits;
}

// The only NaN that arithmetic gives.
constexpr Bits QuietNan(Type type) { return Largest(type) | Bits{1} << (FractionBits(type) - 1); }

// As a user writes it: "UInt<32>", "Fixed<2,30>".
std::string ToString(Type type);

}  // namespace edgemill::ir
