#include "tools/generator/operations.h"

#include <array>
#include <bit>

#include "edgemill/support/error.h"

namespace edgemill::generator {
namespace {

using ir::Kind;
using ir::Type;

constexpr unsigned Bit(Kind kind) { return 1U << static_cast<unsigned>(kind); }

constexpr unsigned kTruths = Bit(Kind::kBool);
constexpr unsigned kIntegers = Bit(Kind::kUInt) | Bit(Kind::kInt);
constexpr unsigned kExact = kIntegers | Bit(Kind::kFixed);
constexpr unsigned kNumbers = kExact | Bit(Kind::kFloat);
constexpr unsigned kOrdered = kNumbers | Bit(Kind::kVertex);
constexpr unsigned kAny = kOrdered | kTruths;

// For the shapes that relate two types.
std::vector<Signature> Relate(Shape shape, Type first, Type other, const std::vector<Type>& types) {
  const bool is_unsigned = other.kind == Kind::kUInt;
  bool yields_other = false;
  switch (shape) {
    case Shape::kShift: return is_unsigned ? std::vector<Signature>{{first, {first, other}}} : std::vector<Signature>{};
    case Shape::kCast: yields_other = IsNumber(other) && other != first; break;
    case Shape::kReinterpret: yields_other = other != ir::kVertex && other != first && other.bits == first.bits; break;
    case Shape::kSlice: yields_other = is_unsigned && other.bits <= first.bits; break;
    case Shape::kBitCount: yields_other = other == ir::UIntType(std::bit_width(unsigned(first.bits))); break;
    case Shape::kHash: yields_other = other == ir::UIntType(32); break;
    case Shape::kCompare:
      if (other == ir::kBool) return {{other, {first, first}}};
      break;
    case Shape::kConcat:
      for (const Type joined : types) {
        if (joined == ir::UIntType(first.bits + other.bits)) return {{joined, {first, other}}};
      }
      break;
    default: break;
  }
  if (yields_other) return {{other, {first}}};
  return {};
}

}  // namespace

std::span<const Operation> Operations() {
  using enum ir::Op;
  static constexpr auto kOperations = std::to_array<Operation>({
      {"Add", Shape::kBinary, kNumbers, "+", kAdd},
      {"Subtract", Shape::kBinary, kNumbers, "-", kSubtract},
      {"Multiply", Shape::kBinary, kNumbers, "*", kMultiply},
      {"Divide", Shape::kBinary, kNumbers, "/", kDivide},
      {"Remainder", Shape::kBinary, kExact, "%", kRemainder},
      {"Negate", Shape::kUnary, kNumbers, "-", kNegate},
      {"Abs", Shape::kUnary, kNumbers, "Abs", kAbs},
      {"Sqrt", Shape::kUnary, kNumbers, "Sqrt", kSqrt},
      {"Min", Shape::kBinary, kOrdered, "Min", kMin},
      {"Max", Shape::kBinary, kOrdered, "Max", kMax},
      {"SaturatingAdd", Shape::kBinary, kExact, "SaturatingAdd", kSaturatingAdd},
      {"SaturatingSubtract", Shape::kBinary, kExact, "SaturatingSubtract", kSaturatingSubtract},
      {"SaturatingMultiply", Shape::kBinary, kExact, "SaturatingMultiply", kSaturatingMultiply},
      {"And", Shape::kBinary, kIntegers | kTruths, "&", kAnd},
      {"Or", Shape::kBinary, kIntegers | kTruths, "|", kOr},
      {"Xor", Shape::kBinary, kIntegers | kTruths, "^", kXor},
      {"Not", Shape::kUnary, kIntegers | kTruths, "~", kNot},
      {"ShiftLeft", Shape::kShift, kExact, "<<", kShiftLeft},
      {"ShiftRight", Shape::kShift, kExact, ">>", kShiftRight},
      {"Equal", Shape::kCompare, kAny, "==", kEqual},
      {"Unequal", Shape::kCompare, kAny, "!=", kEqual},
      {"Less", Shape::kCompare, kAny, "<", kLess},
      {"LessEqual", Shape::kCompare, kAny, "<=", kLessEqual},
      {"Greater", Shape::kCompare, kAny, ">", kLess},
      {"GreaterEqual", Shape::kCompare, kAny, ">=", kLessEqual},
      {"Select", Shape::kSelect, kAny, "Select", kSelect},
      {"Cast", Shape::kCast, kAny, "Cast", kCast},
      {"SaturatingCast", Shape::kCast, kAny, "SaturatingCast", kSaturatingCast},
      {"Reinterpret", Shape::kReinterpret, kAny, "Reinterpret", kReinterpret},
      {"Concat", Shape::kConcat, kAny, "Concat", kConcat},
      {"Slice", Shape::kSlice, kAny, "Slice", kSlice},
      {"PopCount", Shape::kBitCount, kIntegers, "PopCount", kPopCount},
      {"Hash", Shape::kHash, kAny, "Hash", kHash},
      {"LeadingZeros", Shape::kBitCount, kIntegers, "LeadingZeros", kLeadingZeros},
      {"TrailingZeros", Shape::kBitCount, kIntegers, "TrailingZeros", kTrailingZeros},
      {"Exp", Shape::kUnary, Bit(Kind::kFloat), "Exp", kExp},
      {"Log", Shape::kUnary, Bit(Kind::kFloat), "Log", kLog},
  });
  return kOperations;
}

const Operation& FindOperation(std::string_view name) {
  for (const Operation& operation : Operations()) {
    if (operation.name == name) return operation;
  }
  throw UserError("there is no operation '" + std::string(name) + "'; tools/generator/errands.json lists them all");
}

std::vector<Signature> Signatures(const Operation& operation, const std::vector<Type>& types) {
  std::vector<Signature> found;
  for (const Type type : types) {
    if ((operation.kinds & Bit(type.kind)) == 0) continue;
    if (operation.shape == Shape::kUnary) found.push_back({type, {type}});
    if (operation.shape == Shape::kBinary) found.push_back({type, {type, type}});
    if (operation.shape == Shape::kSelect) found.push_back({type, {ir::kBool, type, type}});
    for (const Type other : types) {
      for (const Signature& signature : Relate(operation.shape, type, other, types)) found.push_back(signature);
    }
  }
  return found;
}

}  // namespace edgemill::generator
