#include "ir/evaluate.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "ir/value_text.h"

namespace edgemill::ir {
namespace {

constexpr Type kU8 = UIntType(8);
constexpr Type kU64 = UIntType(64);
constexpr Type kI8 = IntType(8);
constexpr Type kI64 = IntType(64);
constexpr Type kFixed = FixedType(4, 4);

Bits OnBits(Op op, Type result, Type first, Bits a, Type second = kBool, Bits b = 0) {
  Expressions expressions;
  const NodeId id = expressions.Apply(op, result, {expressions.Constant(first, a), expressions.Constant(second, b)});
  return EvaluateOp(expressions, expressions[id], {a, b});
}

std::string Of(Op op, Type type, std::string_view a, std::string_view b = "0") {
  const Type second = op == Op::kShiftLeft || op == Op::kShiftRight ? kU64 : type;
  const Type result = op == Op::kEqual || op == Op::kLess || op == Op::kLessEqual ? kBool : type;
  return FormatValue(result,
                     OnBits(op, result, type, ParseValue(type, a).value(), second, ParseValue(second, b).value()));
}

std::string Cast(Type from, std::string_view value, Type to, Op op = Op::kCast) {
  return FormatValue(to, OnBits(op, to, from, ParseValue(from, value).value()));
}

// In units of the last place of the true result.
long double ErrorOf(Op op, Type type, Bits bits) {
  const long double x = ToDouble(type, bits), exact = op == Op::kExp ? std::exp(x) : std::log(x);
  const Bits result = OnBits(op, type, type, bits);
  if (result == RoundToFloat(type, exact)) return 0;
  const int exponent = std::max(std::ilogb(exact), 1 - ExponentBias(type));
  return std::ldexp(std::abs(ToDouble(type, result) - exact), FractionBits(type) - exponent);
}

TEST_CASE("Exp and Log are within 0.7 units in the last place, and exact at their special values") {
  std::mt19937_64 random(1);
  for (const Type type : {kFloat16, kFloat32, kFloat64}) {
    std::vector<Bits> values;
    for (Bits i = 0; i < 1 << 16; ++i) values.push_back(type == kFloat16 ? i : random() & Mask(type.bits));
    for (int i = 0; type != kFloat16 && i < 40'000; ++i) {
      const long double unit = std::ldexp(static_cast<long double>(static_cast<int64_t>(random())), -63);
      values.push_back(RoundToFloat(type, i % 2 == 0 ? 1 + std::ldexp(unit, -(i % 53)) : std::ldexp(unit, i % 11)));
    }
    for (const Op op : {Op::kExp, Op::kLog}) {
      const auto too_far = std::ranges::find_if(values, [&](Bits bits) { return !(ErrorOf(op, type, bits) <= 0.7); });
      CHECK_MESSAGE(too_far == values.end(), Name(op), " of ", ToString(type), " ", *too_far);
    }
    CHECK(Of(Op::kExp, type, "-0") + Of(Op::kExp, type, "-inf") + Of(Op::kExp, type, "inf") == "10inf");
    CHECK(Of(Op::kLog, type, "1") + Of(Op::kLog, type, "-0") + Of(Op::kLog, type, "-1") == "0-infnan");
  }
}

TEST_CASE("Float16 rounds once, to nearest even, and zeros are counted within the type") {
  CHECK(Of(Op::kAdd, kFloat16, "2048", "1") == "2048");
  CHECK(Of(Op::kAdd, kFloat16, "2048", "3") == "2052");
  CHECK(Of(Op::kAdd, kFloat16, "65504", "16") == "inf");
  CHECK(OnBits(Op::kMultiply, kFloat16, kFloat16, 0x0003, kFloat16, 0x3800) == 0x0002);
  CHECK(Cast(kFloat64, "2049.0000001", kFloat16) == "2050");
  for (const auto& [bits, leading, trailing] : {std::tuple(0x00U, 8U, 8U), {0x14, 3, 2}, {0x81, 0, 0}}) {
    CHECK(OnBits(Op::kLeadingZeros, UIntType(4), kI8, bits) == leading);
    CHECK(OnBits(Op::kTrailingZeros, UIntType(4), kI8, bits) == trailing);
  }
}

TEST_CASE("integers wrap, saturate and divide as defined") {
  CHECK(Of(Op::kAdd, kU8, "200", "100") == "44");
  CHECK(Of(Op::kSubtract, kI8, "-128", "1") == "127");
  CHECK(Of(Op::kMultiply, kU64, "18446744073709551615", "18446744073709551615") == "1");
  CHECK(Of(Op::kSaturatingMultiply, kU64, "18446744073709551615", "18446744073709551615") == "18446744073709551615");
  CHECK(Of(Op::kSaturatingMultiply, kI64, "-9223372036854775808", "2") == "-9223372036854775808");
  CHECK(Of(Op::kSaturatingAdd, kI8, "100", "100") == "127");
  CHECK(Of(Op::kSaturatingSubtract, kU8, "1", "2") == "0");
  CHECK(Of(Op::kDivide, kI8, "-7", "2") == "-3");
  CHECK(Of(Op::kDivide, kI64, "-9223372036854775808", "-1") == "-9223372036854775808");
  CHECK(Of(Op::kDivide, kI8, "0", "0") == "127");
  CHECK(Of(Op::kDivide, kI8, "-1", "0") == "-128");
  CHECK(Of(Op::kRemainder, kI8, "-7", "2") == "-1");
  CHECK(Of(Op::kRemainder, kU8, "7", "0") == "7");
  CHECK(Of(Op::kAbs, kI8, "-128") == "-128");
  CHECK(Of(Op::kSqrt, kU64, "18446744073709551615") == "4294967295");
  CHECK(Of(Op::kSqrt, kI8, "-4") == "0");
  CHECK(Of(Op::kMin, kI8, "-1", "1") == "-1");
  CHECK(Of(Op::kLess, kU8, "255", "1") == "0");
  CHECK(Of(Op::kShiftLeft, kU64, "1", "64") == "0");
  CHECK(Of(Op::kShiftRight, kI8, "-128", "1000") == "-1");
  CHECK(Of(Op::kShiftRight, kU64, "18446744073709551615", "64") == "0");
  CHECK(Of(Op::kNot, kU8, "1") == "254");
}

TEST_CASE("Fixed products round down and quotients toward zero") {
  CHECK(Of(Op::kMultiply, kFixed, "-0.0625", "0.5") == "-0.0625");
  CHECK(Of(Op::kDivide, kFixed, "-1", "3") == "-0.3125");
  CHECK(Of(Op::kRemainder, kFixed, "2.5", "1") == "0.5");
  CHECK(Of(Op::kSqrt, kFixed, "2") == "1.375");
  CHECK(Of(Op::kSqrt, FixedType(1, 63), "0.25") == "0.5");
}

TEST_CASE("floats keep subnormals and signed zeros, and give one NaN") {
  CHECK(Of(Op::kMultiply, kFloat32, "3e-45", "0.5") == "1e-45");
  CHECK(Of(Op::kAdd, kFloat32, "16777216", "1") == "16777216");
  CHECK(Of(Op::kAdd, kFloat64, "16777216", "1") == "16777217");
  CHECK(Of(Op::kMin, kFloat32, "0", "-0") == "-0");
  CHECK(Of(Op::kMax, kFloat32, "-0", "0") == "0");
  CHECK(Of(Op::kMax, kFloat32, "-1", "-2") == "-1");
  CHECK(Of(Op::kMin, kFloat32, "1", "nan") == "nan");
  CHECK(Of(Op::kEqual, kFloat32, "0", "-0") == "1");
  CHECK(Of(Op::kLessEqual, kFloat32, "nan", "nan") == "0");
  CHECK(OnBits(Op::kSqrt, kFloat32, kFloat32, 0xbf800000) == 0x7fc00000);
  CHECK(OnBits(Op::kAdd, kFloat32, kFloat32, 0xffc00123, kFloat32, 0) == 0x7fc00000);
  CHECK(OnBits(Op::kNegate, kFloat32, kFloat32, 0x7f800123) == 0xff800123);
  // In 36 bits: a tie goes to the even neighbour, in a sum and on the way back, and a carry reaches infinity.
  CHECK(OnBits(Op::kAdd, kFloat36, kFloat36, 0x3f8000000, kFloat36, 0x320000000) == 0x3f8000001);
  CHECK(OnBits(Op::kAdd, kFloat36, kFloat36, 0x3f8000001, kFloat36, 0x318000000) == 0x3f8000002);
  CHECK(OnBits(Op::kAdd, kFloat36, kFloat36, 0x008000000, kFloat36, 0x800000001) == 0x007ffffff);
  CHECK(ToDouble(kFloat36, 0xbf8000001) == -1 - 0x1p-27);
  CHECK(OnBits(Op::kCast, kFloat32, kFloat36, 0x3f8000008) == 0x3f800000);
  CHECK(OnBits(Op::kCast, kFloat32, kFloat36, 0x3f8000018) == 0x3f800002);
  CHECK(OnBits(Op::kCast, kFloat32, kFloat36, 0xff7fffff9) == 0xff800000);
  CHECK(OnBits(Op::kCast, kFloat64, kFloat32, 0xffc00123) == 0x7ff8000000000000);
}

TEST_CASE("casts and bit operations") {
  CHECK(Cast(kFixed, "-0.5", kI8) == "-1");
  CHECK(Cast(kI8, "9", kFixed) == "-7");
  CHECK(Cast(kI8, "9", kFixed, Op::kSaturatingCast) == "7.9375");
  CHECK(Cast(kI8, "-1", kU64) == "18446744073709551615");
  CHECK(Cast(kFloat32, "-0.99", kI8) == "0");
  CHECK(Cast(kFloat32, "inf", kU64) == "18446744073709551615");
  CHECK(Cast(kFloat32, "nan", kI8) == "0");
  CHECK(Cast(kFloat32, "-0.1", kFixed) == "-0.0625");
  CHECK(Cast(kFloat64, "16777219", kFloat32) == "16777220");
  CHECK(Cast(kBool, "1", kFloat32) == "1");
  // Just above a tie, which rounding through binary64 would lose.
  CHECK(OnBits(Op::kCast, kFloat32, kU64, (Bits{1} << 63) + (Bits{1} << 39) + 1) == 0x5f000001);
  CHECK(OnBits(Op::kConcat, UIntType(16), kU8, 0xab, kI8, 0xcd) == 0xabcd);
  CHECK(OnBits(Op::kPopCount, UIntType(4), kI8, 0xff) == 8);
  // MurmurHash3 of no bytes with seed 1 is its finaliser of 1.
  CHECK(OnBits(Op::kHash, UIntType(32), kU8, 1) == 0x514e28b7);
  CHECK(OnBits(Op::kHash, UIntType(32), kU64, (Bits{1} << 32) | 0x514e28b7) == 0);
}

TEST_CASE("values round-trip as text") {
  std::mt19937_64 random(1);
  for (const Type type : {kBool, kU64, kI64, kFixed, FixedType(2, 30), FixedType(22, 30), FixedType(1, 63),
                          FixedType(40, 24), FixedType(64, 0), kFloat32, kFloat64, kVertex}) {
    for (int i = 0; i < 2000; ++i) {
      const Bits bits = i == 0   ? Largest(type)
                        : i == 1 ? Smallest(type)
                                 : (random() >> random() % 64) & Mask(type.bits);
      if (std::isnan(ToDouble(type, bits))) continue;
      REQUIRE_MESSAGE(ParseValue(type, FormatValue(type, bits)) == bits, ToString(type), " ", bits);
    }
  }
}

TEST_CASE("text and doubles that do not fit are refused") {
  for (const char* text : {"", " 1", "1x", "256", "-1", "1.5", "nan", "inf", "+-1", "0x10"}) {
    CHECK_MESSAGE(!ParseValue(kU8, text), text);
  }
  CHECK(ParseValue(kU8, "+2.0") == 2);
  CHECK(ParseValue(kU8, "1e2") == 100);
  CHECK(ParseValue(kBool, "TRUE") == 1);
  CHECK(!ParseValue(kU64, "18446744073709551616"));
  CHECK(!ParseValue(kFloat32, "1e39"));
  CHECK(!ParseValue(kFloat32, "1e-60"));
  CHECK(FromDouble(kFixed, 0.09375) == 2);
  CHECK(!FromDouble(kFixed, 7.99));
  CHECK(!FromDouble(kI64, 0x1p63));
  CHECK(!FromDouble(kI8, 0.5));
}

}  // namespace
}  // namespace edgemill::ir
