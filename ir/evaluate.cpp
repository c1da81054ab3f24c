#include "ir/evaluate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "edgemill/support/error.h"

namespace edgemill::ir {
namespace {

// Holds any operand exactly, and any product but that of two large UInt<64>s.
__extension__ using Exact = __int128;

struct Outcome {
  Bits bits;
  bool wrapped = false;
};

// Converts between the bits of any type but Float and the integer that they encode.
class Integer {
 public:
  explicit Integer(Type type) : mask_(Mask(type.bits)), sign_(IsSigned(type) ? Smallest(type) : 0) {}

  Exact Decode(Bits bits) const { return Exact{Order(bits)} - sign_; }
  // Compares as unsigned in the type's order.
  Bits Order(Bits bits) const { return bits ^ sign_; }
  Outcome Wrap(Exact value) const { return {static_cast<Bits>(value) & mask_, value < Lowest() || value > Highest()}; }
  Outcome Clamp(Exact value) const { return {static_cast<Bits>(std::clamp(value, Lowest(), Highest())) & mask_}; }
  Exact Lowest() const { return -Exact{sign_}; }
  Exact Highest() const { return mask_ ^ sign_; }

 private:
  Bits mask_;
  Bits sign_;
};

template <typename Real>
struct Floating {
  using Word = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;
  static constexpr Bits kSign = Bits{1} << (8 * sizeof(Real) - 1);
  static constexpr Bits kNan = sizeof(Real) == 4 ? 0x7fc00000 : 0x7ff8000000000000;

  static Real Decode(Bits bits) { return std::bit_cast<Real>(static_cast<Word>(bits)); }
  static Outcome Encode(Real value) {
    return {std::isnan(value) ? static_cast<Word>(kNan) : std::bit_cast<Word>(value)};
  }
  static Outcome Extreme(Bits a, Bits b, bool largest) {
    if (std::isunordered(Decode(a), Decode(b))) return {kNan};
    const bool a_is_lower = Decode(a) < Decode(b) || (a & kSign) > (b & kSign);
    return {a_is_lower == largest ? b : a};
  }
};

// A product too large to hold is replaced by another that is out of every type's range and has the same low bits.
Exact Product(Exact a, Exact b, int fraction) {
  Exact product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return (Exact{1} << 64) | static_cast<Bits>(product);
  return product >> fraction;
}

Exact SquareRoot(Exact value) {
  if (value <= 0) return 0;
  Exact root = 0;
  for (Exact bit = Exact{1} << 62; bit != 0; bit >>= 1) {
    if ((root + bit) * (root + bit) <= value) root += bit;
  }
  return root;
}

uint32_t Finalise(uint32_t hash) {
  hash = (hash ^ (hash >> 16)) * 0x85ebca6bU;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35U;
  return hash ^ (hash >> 16);
}

// Each Visit function calls `use` with the operation, as a function from three operands to an Outcome.

template <typename Real, typename Use>
bool VisitFloatReduction(Op op, const Use& use) {
  using F = Floating<Real>;
  switch (op) {
    case Op::kAdd: return use([](Bits a, Bits b, Bits) { return F::Encode(F::Decode(a) + F::Decode(b)); });
    case Op::kMin: return use([](Bits a, Bits b, Bits) { return F::Extreme(a, b, false); });
    case Op::kMax: return use([](Bits a, Bits b, Bits) { return F::Extreme(a, b, true); });
    default: throw InternalError("cannot evaluate " + std::string(Name(op)) + " on floats");
  }
}

template <typename Real, typename Use>
bool VisitFloat(Op op, const Use& use) {
  using F = Floating<Real>;
  switch (op) {
    case Op::kSubtract: return use([](Bits a, Bits b, Bits) { return F::Encode(F::Decode(a) - F::Decode(b)); });
    case Op::kMultiply: return use([](Bits a, Bits b, Bits) { return F::Encode(F::Decode(a) * F::Decode(b)); });
    case Op::kDivide: return use([](Bits a, Bits b, Bits) { return F::Encode(F::Decode(a) / F::Decode(b)); });
    case Op::kNegate: return use([](Bits a, Bits, Bits) { return Outcome{a ^ F::kSign}; });
    case Op::kAbs: return use([](Bits a, Bits, Bits) { return Outcome{a & ~F::kSign}; });
    case Op::kSqrt: return use([](Bits a, Bits, Bits) { return F::Encode(std::sqrt(F::Decode(a))); });
    case Op::kEqual: return use([](Bits a, Bits b, Bits) { return Outcome{F::Decode(a) == F::Decode(b)}; });
    case Op::kLess: return use([](Bits a, Bits b, Bits) { return Outcome{F::Decode(a) < F::Decode(b)}; });
    case Op::kLessEqual: return use([](Bits a, Bits b, Bits) { return Outcome{F::Decode(a) <= F::Decode(b)}; });
    default: return VisitFloatReduction<Real>(op, use);
  }
}

template <typename Use>
bool VisitIntegerReduction(Op op, Type type, const Use& use) {
  const Integer n(type);
  switch (op) {
    case Op::kAdd: return use([n](Bits a, Bits b, Bits) { return n.Wrap(n.Decode(a) + n.Decode(b)); });
    case Op::kSaturatingAdd: return use([n](Bits a, Bits b, Bits) { return n.Clamp(n.Decode(a) + n.Decode(b)); });
    case Op::kMin: return use([n](Bits a, Bits b, Bits) { return Outcome{n.Order(a) < n.Order(b) ? a : b}; });
    case Op::kMax: return use([n](Bits a, Bits b, Bits) { return Outcome{n.Order(a) < n.Order(b) ? b : a}; });
    case Op::kAnd: return use([](Bits a, Bits b, Bits) { return Outcome{a & b}; });
    case Op::kOr: return use([](Bits a, Bits b, Bits) { return Outcome{a | b}; });
    case Op::kXor: return use([](Bits a, Bits b, Bits) { return Outcome{a ^ b}; });
    default: throw InternalError("cannot evaluate " + std::string(Name(op)) + " on " + ToString(type));
  }
}

template <typename Use>
bool VisitInteger(Op op, Type type, const Use& use) {
  const Integer n(type);
  const int f = type.fraction;
  const auto exactly = [&](auto function) {
    return use([=](Bits a, Bits b, Bits) { return n.Wrap(function(n.Decode(a), n.Decode(b))); });
  };
  switch (op) {
    case Op::kSubtract: return exactly([](Exact a, Exact b) { return a - b; });
    case Op::kMultiply: return exactly([f](Exact a, Exact b) { return Product(a, b, f); });
    case Op::kDivide:
      return exactly([=](Exact a, Exact b) { return b != 0 ? (a << f) / b : a < 0 ? n.Lowest() : n.Highest(); });
    case Op::kRemainder: return exactly([](Exact a, Exact b) { return b != 0 ? a % b : a; });
    case Op::kNegate: return exactly([](Exact a, Exact) { return -a; });
    case Op::kAbs: return exactly([](Exact a, Exact) { return a < 0 ? -a : a; });
    case Op::kSqrt: return exactly([f](Exact a, Exact) { return SquareRoot(a << f); });
    case Op::kSaturatingSubtract: return use([n](Bits a, Bits b, Bits) { return n.Clamp(n.Decode(a) - n.Decode(b)); });
    case Op::kSaturatingMultiply:
      return use([=](Bits a, Bits b, Bits) { return n.Clamp(Product(n.Decode(a), n.Decode(b), f)); });
    case Op::kNot: return use([mask = Mask(type.bits)](Bits a, Bits, Bits) { return Outcome{a ^ mask}; });
    case Op::kShiftLeft:
      return use([n](Bits a, Bits b, Bits) { return b < 64 ? n.Wrap(n.Decode(a) << b) : Outcome{0, a != 0}; });
    case Op::kShiftRight:
      return use([n](Bits a, Bits b, Bits) { return n.Wrap(n.Decode(a) >> std::min<Bits>(b, 64)); });
    case Op::kEqual: return use([](Bits a, Bits b, Bits) { return Outcome{a == b}; });
    case Op::kLess: return use([n](Bits a, Bits b, Bits) { return Outcome{n.Order(a) < n.Order(b)}; });
    case Op::kLessEqual: return use([n](Bits a, Bits b, Bits) { return Outcome{n.Order(a) <= n.Order(b)}; });
    default: return VisitIntegerReduction(op, type, use);
  }
}

template <typename Real, typename Use>
bool VisitCastToFloat(Type from, const Use& use) {
  using F = Floating<Real>;
  const auto scale = static_cast<Real>(std::ldexp(1.0, -from.fraction));
  const Integer n(from);
  if (from == kFloat32) return use([](Bits a, Bits, Bits) { return F::Encode(Floating<float>::Decode(a)); });
  if (from == kFloat64) {
    return use([](Bits a, Bits, Bits) { return F::Encode(static_cast<Real>(Floating<double>::Decode(a))); });
  }
  if (from == UIntType(64)) return use([](Bits a, Bits, Bits) { return F::Encode(static_cast<Real>(a)); });
  return use(
      [=](Bits a, Bits, Bits) { return F::Encode(static_cast<Real>(static_cast<int64_t>(n.Decode(a))) * scale); });
}

template <typename Use>
bool VisitCast(Type from, Type to, bool saturating, const Use& use) {
  if (to == kFloat32) return VisitCastToFloat<float>(from, use);
  if (to == kFloat64) return VisitCastToFloat<double>(from, use);
  const Integer target(to);
  if (from.kind == Kind::kFloat) {
    return use([=, scale = std::ldexp(1.0, to.fraction)](Bits a, Bits, Bits) {
      const double value = scale * (from == kFloat32 ? Floating<float>::Decode(a) : Floating<double>::Decode(a));
      if (std::isnan(value)) return Outcome{0, !saturating};
      const auto whole = static_cast<Exact>(std::clamp(value, -0x1p65, 0x1p65));
      return Outcome{target.Clamp(whole).bits, !saturating && target.Wrap(whole).wrapped};
    });
  }
  return use([=, source = Integer(from), shift = to.fraction - from.fraction](Bits a, Bits, Bits) {
    const Exact value = shift >= 0 ? source.Decode(a) << shift : source.Decode(a) >> -shift;
    return saturating ? target.Clamp(value) : target.Wrap(value);
  });
}

Outcome EvaluateOne(const Expressions& expressions, const Node& node, std::array<Bits, 3> operands) {
  Bits result = 0;
  uint8_t wrapped = 0;
  ColumnOp(expressions, node).Map({&operands[0], &operands[1], &operands[2]}, {&result, 1}, &wrapped);
  return {result, wrapped != 0};
}

}  // namespace

ColumnOp::ColumnOp(const Expressions& expressions, const Node& node)
    : op_(node.op), index_(node.index), result_(node.type) {
  if (Arity(op_) > 0) first_ = expressions[node.operands[0]].type;
  if (Arity(op_) > 1) second_ = expressions[node.operands[1]].type;
}

template <typename Use>
bool ColumnOp::Visit(const Use& use) const {
  switch (op_) {
    case Op::kConstant: return use([bits = index_](Bits, Bits, Bits) { return Outcome{bits}; });
    case Op::kSelect: return use([](Bits a, Bits b, Bits c) { return Outcome{c ^ ((b ^ c) & -a)}; });
    case Op::kCast:
    case Op::kSaturatingCast: return VisitCast(first_, result_, op_ == Op::kSaturatingCast, use);
    case Op::kReinterpret: return use([](Bits a, Bits, Bits) { return Outcome{a}; });
    case Op::kConcat: return use([low = second_.bits](Bits a, Bits b, Bits) { return Outcome{a << low | b}; });
    case Op::kSlice:
      return use([low = index_, mask = Mask(result_.bits)](Bits a, Bits, Bits) { return Outcome{a >> low & mask}; });
    case Op::kPopCount: return use([](Bits a, Bits, Bits) { return Outcome{static_cast<Bits>(std::popcount(a))}; });
    case Op::kHash:
      return use([](Bits a, Bits, Bits) {
        return Outcome{Finalise(static_cast<uint32_t>(a) ^ Finalise(static_cast<uint32_t>(a >> 32)))};
      });
    default: break;
  }
  if (first_ == kFloat32) return VisitFloat<float>(op_, use);
  if (first_ == kFloat64) return VisitFloat<double>(op_, use);
  return VisitInteger(op_, first_, use);
}

bool ColumnOp::Map(std::array<const Bits*, 3> operands, std::span<Bits> results, uint8_t* wrapped) const {
  return Visit([&](auto operation) {
    // Copies, which the compiler knows that no store in the loop changes.
    const auto [a, b, c] = operands;
    const std::span<Bits> out = results;
    uint8_t any = 0;
    for (size_t i = 0; i < out.size(); ++i) {
      const Outcome outcome = operation(a[i], b[i], c[i]);
      out[i] = outcome.bits;
      any |= outcome.wrapped;
    }
    for (size_t i = 0; any != 0 && i < out.size(); ++i) wrapped[i] = operation(a[i], b[i], c[i]).wrapped;
    return any != 0;
  });
}

bool ColumnOp::CanFold(Op op) {
  return op == Op::kAdd || op == Op::kSaturatingAdd || op == Op::kMin || op == Op::kMax || op == Op::kAnd ||
         op == Op::kOr || op == Op::kXor;
}

void ColumnOp::Fold(const Bits* terms, std::span<const uint32_t> ends, Bits* totals) const {
  const auto fold = [=](auto operation) {
    uint32_t term = 0;
    for (size_t run = 0; run < ends.size(); ++run) {
      Bits total = totals[run];
      for (; term < ends[run]; ++term) total = operation(total, terms[term], 0).bits;
      totals[run] = total;
    }
    return true;
  };
  if (result_ == kFloat32) {
    VisitFloatReduction<float>(op_, fold);
  } else {
    VisitIntegerReduction(op_, result_, fold);
  }
}

Bits EvaluateOp(const Expressions& expressions, const Node& node, std::array<Bits, 3> operands) {
  return EvaluateOne(expressions, node, operands).bits;
}

bool Wraps(const Expressions& expressions, const Node& node, std::array<Bits, 3> operands) {
  return EvaluateOne(expressions, node, operands).wrapped;
}

}  // namespace edgemill::ir
