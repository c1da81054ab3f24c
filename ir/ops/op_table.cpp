// Every operation, in the order of its enumerator: its names, its types, its meaning, its cores and its laws.
#include "ir/ops/op_table.h"

#include <utility>

#include "ir/cores/built_floats.h"
#include "ir/cores/float_cores.h"
#include "ir/cores/integer_cores.h"
#include "ir/ops/meanings.h"

namespace edgemill::ir {
using namespace meanings;
namespace {

using enum OpInfo::Value;
using Law = OpInfo::Law;
using Shape = OpInfo::Shape;

bool IsExactNumber(Type type) { return IsNumber(type) && type.kind != Kind::kFloat; }
bool IsOrdered(Type type) { return type != kBool; }
bool IsLogical(Type type) { return IsInteger(type) || type == kBool; }
bool IsConvertible(Type type) { return type != kVertex; }

// The Expansion that is a single core, of a kind that may depend on the operands' sign.
template <CoreKind kKind, CoreKind kSignedKind = kKind>
CoreId OneCore(CoreBuilder& cores, const Operands& in) {
  return cores.Make(IsSigned(in.first) ? kSignedKind : kKind, in.result.bits, {in.a, in.b});
}

// clang-format off
constexpr Shape kCountLeaf{0, [](const Typing& t) { return t.result == UIntType(32); }};
constexpr Shape kVertexLeaf{0, [](const Typing& t) { return t.result == kVertex; }};
constexpr Shape kUnary{1, [](const Typing& t) { return t.first == t.result; }};
constexpr Shape kBinary{2, [](const Typing& t) { return t.first == t.result && t.second == t.result; }};
constexpr Shape kShift{2, [](const Typing& t) { return t.first == t.result && t.second.kind == Kind::kUInt; }};
constexpr Shape kComparison{2, [](const Typing& t) { return t.first == t.second && t.result == kBool; }};
constexpr Shape kBitCount{1, [](const Typing& t) { return t.result == UIntType(64 - std::countl_zero<Bits>(t.first.bits)); }};
constexpr Shape kConversion{1, [](const Typing& t) { return IsNumber(t.result); }};

constexpr OpInfo::Overflow kOfSum{"a sum", "SaturatingAdd or WrappingAdd"};
constexpr OpInfo::Overflow kOfDifference{"a subtraction", "SaturatingSubtract or WrappingSubtract"};
constexpr OpInfo::Overflow kOfProduct{"a multiplication", "SaturatingMultiply or WrappingMultiply"};
constexpr OpInfo::Overflow kOfCast{"a cast", "SaturatingCast or WrappingCast"};

}  // namespace

constexpr std::array<OpInfo, kOpCount> kOpTable{{
    {.op = Op::kConstant, .name = "constant",
     .shape = {0, [](const Typing& t) { return t.index <= Mask(t.result.bits); }},
     .on_bits = {OnBits<[](Values v) { return v.index; }>}},
    {Op::kParameter, "parameter"},
    {Op::kListSize, "list_size", kCountLeaf},
    {Op::kVariable, "variable"},
    {Op::kVertexCount, "vertex_count", kCountLeaf},
    {Op::kEdgeCount, "edge_count", kCountLeaf},
    {Op::kOwnId, "own_id", kVertexLeaf},
    {Op::kOwnProperty, "own_property"},
    {Op::kNeighborId, "neighbor_id", kVertexLeaf},
    {Op::kNeighborProperty, "neighbor_property"},
    {Op::kWeight, "weight"},
    {Op::kEdgeProperty, "edge_property"},
    {Op::kCommonId, "common_id", kVertexLeaf},
    {Op::kCommonProperty, "common_property"},
    {Op::kReduced, "reduced"},
    {Op::kLeft, "left"},
    {Op::kRight, "right"},
    {Op::kPort, "port"},

    {.op = Op::kAdd, .name = "add", .shape = kBinary, .takes = IsNumber, .spelling = "+",
     .on_bits = {Exactly<Sum>, OneCore<CoreKind::kAdd>},
     .on_floats = {{FloatSum, float_cores::Add}},
     .algebra = {Law::kAccumulates, kZero}, .overflow = kOfSum},
    {.op = Op::kSubtract, .name = "subtract", .shape = kBinary, .takes = IsNumber, .spelling = "-",
     .on_bits = {Exactly<Difference>, OneCore<CoreKind::kSubtract>},
     .on_floats = {{OnReals<std::minus{}>, float_cores::Subtract}},
     .algebra = {.neutral = kZero}, .overflow = kOfDifference},
    {.op = Op::kMultiply, .name = "multiply", .shape = kBinary, .takes = IsNumber, .spelling = "*",
     .on_bits = {Exactly<meanings::Product>, integer_cores::Multiply},
     .on_floats = {{OnReals<std::multiplies{}>, float_cores::Multiply}},
     .algebra = {Law::kCommutes, kOne, kZero}, .overflow = kOfProduct, .scales = true},
    {.op = Op::kDivide, .name = "divide", .shape = kBinary, .takes = IsNumber, .spelling = "/",
     .on_bits = {Exactly<Quotient>, integer_cores::Divide},
     .on_floats = {{OnReals<std::divides{}>, float_cores::Divide}},
     .algebra = {.neutral = kOne}, .overflow = {"a division", "WrappingDivide"}, .scales = true},
    {.op = Op::kRemainder, .name = "remainder", .shape = kBinary, .takes = IsExactNumber, .spelling = "%",
     .on_bits = {Exactly<[](Integer, Exact a, Exact b) { return b != 0 ? a % b : a; }>, integer_cores::Remainder}},
    {.op = Op::kNegate, .name = "negate", .shape = kUnary, .takes = IsNumber, .spelling = "-",
     .on_bits = {Exactly<[](Integer, Exact a, Exact) { return -a; }>, integer_cores::Negate},
     .on_floats = {{OnBits<[](Values v) { return v.a ^ ~Mask(v.first.bits - 1); }>, float_cores::Negate}},
     .overflow = {"a negation", "WrappingNegate"}},
    {.op = Op::kAbs, .name = "abs", .shape = kUnary, .takes = IsNumber, .spelling = "Abs",
     .on_bits = {Exactly<[](Integer, Exact a, Exact) { return a < 0 ? -a : a; }>, integer_cores::Abs},
     .on_floats = {{OnBits<[](Values v) { return v.a & Mask(v.first.bits - 1); }>, float_cores::Abs}},
     .overflow = {"an absolute value", "WrappingAbs"}},
    {.op = Op::kSqrt, .name = "sqrt", .shape = kUnary, .takes = IsNumber, .spelling = "Sqrt",
     .on_bits = {Exactly<SquareRoot>, integer_cores::SquareRoot},
     .on_floats = {{OnReals<[](auto a, auto) { return std::sqrt(a); }>, float_cores::SquareRoot}}, .scales = true},
    {.op = Op::kMin, .name = "min", .shape = kBinary, .takes = IsOrdered, .spelling = "Min",
     .on_bits = {Extreme<false>, integer_cores::Extreme}, .on_floats = {{FloatExtreme<false>, float_cores::Extreme}},
     .algebra = {Law::kIdempotent, kLargest, kSmallest}},
    {.op = Op::kMax, .name = "max", .shape = kBinary, .takes = IsOrdered, .spelling = "Max",
     .on_bits = {Extreme<true>, integer_cores::Extreme}, .on_floats = {{FloatExtreme<true>, float_cores::Extreme}},
     .algebra = {Law::kIdempotent, kSmallest, kLargest}},
    {.op = Op::kSaturatingAdd, .name = "saturating_add", .shape = kBinary, .takes = IsExactNumber,
     .spelling = "SaturatingAdd", .on_bits = {Exactly<Sum, true>, integer_cores::SaturatingSum},
     .algebra = {Law::kAccumulates, kZero}, .overflow = kOfSum},
    {.op = Op::kSaturatingSubtract, .name = "saturating_subtract", .shape = kBinary, .takes = IsExactNumber,
     .spelling = "SaturatingSubtract", .on_bits = {Exactly<Difference, true>, integer_cores::SaturatingSum},
     .algebra = {.neutral = kZero}, .overflow = kOfDifference},
    {.op = Op::kSaturatingMultiply, .name = "saturating_multiply", .shape = kBinary, .takes = IsExactNumber,
     .spelling = "SaturatingMultiply", .on_bits = {Exactly<meanings::Product, true>, integer_cores::SaturatingMultiply},
     .algebra = {Law::kCommutes, kOne, kZero}, .overflow = kOfProduct, .scales = true},

    {.op = Op::kAnd, .name = "and", .shape = kBinary, .takes = IsLogical, .spelling = "&",
     .on_bits = {OnBits<[](Values v) { return v.a & v.b; }>, OneCore<CoreKind::kAnd>},
     .algebra = {Law::kIdempotent, kAllOnes, kZero}},
    {.op = Op::kOr, .name = "or", .shape = kBinary, .takes = IsLogical, .spelling = "|",
     .on_bits = {OnBits<[](Values v) { return v.a | v.b; }>, OneCore<CoreKind::kOr>},
     .algebra = {Law::kIdempotent, kZero, kAllOnes}},
    {.op = Op::kXor, .name = "xor", .shape = kBinary, .takes = IsLogical, .spelling = "^",
     .on_bits = {OnBits<[](Values v) { return v.a ^ v.b; }>, OneCore<CoreKind::kXor>},
     .algebra = {Law::kAccumulates, kZero}},
    {.op = Op::kNot, .name = "not", .shape = kUnary, .takes = IsLogical, .spelling = "~",
     .on_bits = {OnBits<[](Values v) { return ~v.a; }>,
                 [](CoreBuilder& cores, const Operands& in) { return cores.Not(in.a); }}},

    {.op = Op::kShiftLeft, .name = "shift_left", .shape = kShift, .takes = IsExactNumber, .spelling = "<<",
     .on_bits = {Shift<true>, integer_cores::Shift},
     .algebra = {.neutral = kZero}, .overflow = {"a left shift", "WrappingShiftLeft"}},
    {.op = Op::kShiftRight, .name = "shift_right", .shape = kShift, .takes = IsExactNumber, .spelling = ">>",
     .on_bits = {Shift<false>, integer_cores::Shift}, .algebra = {.neutral = kZero}},

    {.op = Op::kEqual, .name = "equal", .shape = kComparison, .spelling = "==",
     .on_bits = {Comparing<std::equal_to{}>, OneCore<CoreKind::kEqual>},
     .on_floats = {{OnReals<std::equal_to{}>, float_cores::Compare}}, .algebra = {Law::kCommutes}},
    {.op = Op::kLess, .name = "less", .shape = kComparison, .spelling = "<",
     .on_bits = {Comparing<std::less{}>, OneCore<CoreKind::kLess, CoreKind::kLessSigned>},
     .on_floats = {{OnReals<std::less{}>, float_cores::Compare}}},
    {.op = Op::kLessEqual, .name = "less_equal", .shape = kComparison, .spelling = "<=",
     .on_bits = {Comparing<std::less_equal{}>, OneCore<CoreKind::kLessEqual, CoreKind::kLessEqualSigned>},
     .on_floats = {{OnReals<std::less_equal{}>, float_cores::Compare}}},

    {.op = Op::kSelect, .name = "select",
     .shape = {3, [](const Typing& t) { return t.first == kBool && t.second == t.result && t.third == t.result; }},
     .on_bits = {OnBits<[](Values v) { return v.c ^ ((v.b ^ v.c) & -v.a); }>,
                 [](CoreBuilder& cores, const Operands& in) { return cores.Select(in.a, in.b, in.c); }}},

    {.op = Op::kCast, .name = "cast", .shape = kConversion, .takes = IsConvertible, .spelling = "Cast",
     .on_bits = {Cast<false>, integer_cores::Cast},
     .on_floats = {{FloatCast<false>, float_cores::Cast}}, .overflow = kOfCast},
    {.op = Op::kSaturatingCast, .name = "saturating_cast", .shape = kConversion, .takes = IsConvertible,
     .spelling = "SaturatingCast", .on_bits = {Cast<true>, integer_cores::Cast},
     .on_floats = {{FloatCast<true>, float_cores::Cast}}, .overflow = kOfCast},
    {.op = Op::kReinterpret, .name = "reinterpret",
     .shape = {1, [](const Typing& t) { return t.result.bits == t.first.bits; }},
     .on_bits = {OnBits<[](Values v) { return v.a; }>, [](CoreBuilder&, const Operands& in) { return in.a; }}},
    {.op = Op::kConcat, .name = "concat",
     .shape = {2, [](const Typing& t) { return t.result == UIntType(t.first.bits + t.second.bits); }},
     .on_bits = {OnBits<[](Values v) { return v.a << v.second.bits | v.b; }>, OneCore<CoreKind::kConcat>}},
    {.op = Op::kSlice, .name = "slice",
     .shape = {1, [](const Typing& t) {
       return t.result.kind == Kind::kUInt && std::cmp_less_equal(t.index, t.first.bits - t.result.bits);
     }},
     .on_bits = {OnBits<[](Values v) { return (v.a >> v.index); }>, integer_cores::Slice}},
    {.op = Op::kPopCount, .name = "pop_count", .shape = kBitCount, .takes = IsInteger, .spelling = "PopCount",
     .on_bits = {OnBits<[](Values v) { return std::popcount(v.a); }>, integer_cores::PopCount}},
    {.op = Op::kHash, .name = "hash", .shape = {1, kCountLeaf.suits}, .on_bits = {OnBits<Hash>, integer_cores::Hash}},

    {.op = Op::kLeadingZeros, .name = "leading_zeros", .shape = kBitCount, .takes = IsInteger, .spelling = "LeadingZeros",
     .on_bits = {OnBits<[](Values v) { return std::countl_zero(v.a) - (64 - v.first.bits); }>,
                 integer_cores::LeadingZeros}},
    {.op = Op::kTrailingZeros, .name = "trailing_zeros", .shape = kBitCount, .takes = IsInteger,
     .spelling = "TrailingZeros",
     .on_bits = {OnBits<[](Values v) { return std::min(std::countr_zero(v.a), v.first.bits); }>,
                 integer_cores::TrailingZeros}},

    {.op = Op::kExp, .name = "exp", .shape = kUnary, .takes = IsFloat, .spelling = "Exp",
     .on_floats = {{OnWords<words::Exp<Word>>, built_floats::Exp}}, .overflow = {"an exponential"}, .scales = true},
    {.op = Op::kLog, .name = "log", .shape = kUnary, .takes = IsFloat, .spelling = "Log",
     .on_floats = {{OnWords<words::Log<Word>>, built_floats::Log}}, .scales = true},
}};
// clang-format on

}  // namespace edgemill::ir
