#include "rtlgen/frontier/solver.h"

#include <fmt/core.h>
#include <z3++.h>

namespace edgemill::rtlgen {
using namespace ir;
namespace {

constexpr unsigned kMostWork = 4'000'000;

unsigned BitsIn(const z3::expr& value) { return value.get_sort().bv_size(); }
z3::expr Like(const z3::expr& value, Bits bits) { return value.ctx().bv_val(bits, BitsIn(value)); }
z3::expr AsBit(const z3::expr& truth) { return ite(truth, truth.ctx().bv_val(1, 1), truth.ctx().bv_val(0, 1)); }

z3::expr Resized(const z3::expr& value, unsigned bits, bool is_signed) {
  if (bits <= BitsIn(value)) return value.extract(bits - 1, 0);
  return is_signed ? sext(value, bits - BitsIn(value)) : zext(value, bits - BitsIn(value));
}

// `exact` is signed, and wider than the type.
z3::expr Clamped(const z3::expr& exact, Type type) {
  const auto end = [&](Bits bits) {
    return Resized(exact.ctx().bv_val(bits, type.bits), BitsIn(exact), IsSigned(type));
  };
  const z3::expr least = end(Smallest(type)), most = end(Largest(type));
  return Resized(ite(exact < least, least, ite(exact > most, most, exact)), type.bits, false);
}

std::optional<z3::expr> OfAnyType(const Node& node, const z3::expr& a, const z3::expr& b, const z3::expr& c) {
  switch (node.op) {
    case Op::kSelect: return ite(a == 1, b, c);
    case Op::kReinterpret: return a;
    case Op::kConcat: return concat(a, b);
    case Op::kSlice:
      return a.extract(static_cast<unsigned>(node.index) + node.type.bits - 1, static_cast<unsigned>(node.index));
    default: return std::nullopt;
  }
}

std::optional<z3::expr> OfIntegers(const Node& node, Type operand, const z3::expr& a, const z3::expr& b) {
  const bool is_signed = IsSigned(operand);
  const auto less = [&](const z3::expr& x, const z3::expr& y) { return is_signed ? x < y : ult(x, y); };
  const auto exact = [&](const z3::expr& x) { return Resized(x, operand.bits + 2, is_signed); };
  const auto shifted = [&](auto shift) {
    return Resized(shift(Resized(a, 64, is_signed), Resized(b, 64, false)), operand.bits, false);
  };
  switch (node.op) {
    case Op::kAdd: return a + b;
    case Op::kSubtract: return a - b;
    case Op::kMultiply: return operand.fraction == 0 && b.is_numeral() ? std::optional(a * b) : std::nullopt;
    case Op::kNegate: return -a;
    case Op::kAbs: return ite(less(a, Like(a, 0)), -a, a);
    case Op::kMin: return ite(less(a, b), a, b);
    case Op::kMax: return ite(less(a, b), b, a);
    case Op::kSaturatingAdd: return Clamped(exact(a) + exact(b), operand);
    case Op::kSaturatingSubtract: return Clamped(exact(a) - exact(b), operand);
    case Op::kAnd: return a & b;
    case Op::kOr: return a | b;
    case Op::kXor: return a ^ b;
    case Op::kNot: return ~a;
    case Op::kShiftLeft: return shifted([](const z3::expr& x, const z3::expr& by) { return shl(x, by); });
    case Op::kShiftRight:
      return shifted([&](const z3::expr& x, const z3::expr& by) { return is_signed ? ashr(x, by) : lshr(x, by); });
    case Op::kEqual: return AsBit(a == b);
    case Op::kLess: return AsBit(less(a, b));
    case Op::kLessEqual: return AsBit(!less(b, a));
    case Op::kCast:
    case Op::kSaturatingCast: {
      if (node.type.kind == Kind::kFloat) return std::nullopt;
      const int shift = node.type.fraction - operand.fraction;
      const z3::expr wide = Resized(a, std::max(operand.bits + std::max(shift, 0), node.type.bits) + 1, is_signed);
      const z3::expr scaled = shift >= 0 ? shl(wide, shift) : ashr(wide, -shift);
      return node.op == Op::kCast ? Resized(scaled, node.type.bits, false) : Clamped(scaled, node.type);
    }
    default: return std::nullopt;
  }
}

// `unknown` stands for a result that must be rounded.
z3::expr OfFloats(Op op, Type type, const z3::expr& a, const z3::expr& b, const z3::expr& unknown) {
  const z3::expr nan = Like(a, QuietNan(type)), sign = Like(a, SignBit(type)), infinity = Like(a, Largest(type)),
                 zero = Like(a, 0);
  const auto magnitude = [&](const z3::expr& x) { return x & ~sign; };
  const auto rank = [&](const z3::expr& x) { return ite(x < zero, ~x, x | sign); };
  const auto is_finite = [&](const z3::expr& x) { return ult(magnitude(x), infinity); };
  const z3::expr unordered = ugt(magnitude(a), infinity) || ugt(magnitude(b), infinity);
  const z3::expr zeros = magnitude(a | b) == zero, lower = ult(rank(a), rank(b));
  const auto unless_nan = [&](const z3::expr& result) { return ite(unordered, nan, result); };
  switch (op) {
    case Op::kNegate: return a ^ sign;
    case Op::kAbs: return magnitude(a);
    case Op::kMin: return unless_nan(ite(lower, a, b));
    case Op::kMax: return unless_nan(ite(lower, b, a));
    case Op::kEqual: return AsBit(!unordered && (a == b || zeros));
    case Op::kLess: return AsBit(!unordered && lower && !zeros);
    case Op::kLessEqual: return AsBit(!unordered && (lower || a == b || zeros));
    case Op::kAdd: {
      const auto prevails = [&](const z3::expr& x, const z3::expr& y) {
        return magnitude(y) == zero || (magnitude(x) == infinity && (is_finite(y) || x == y));
      };
      const z3::expr sum_sign = ite((a ^ b) < zero, unknown, a) & sign;
      const z3::expr rounded = sum_sign | ite(is_finite(unknown), magnitude(unknown), infinity);
      const z3::expr otherwise = ite(is_finite(a), rounded, nan);
      return unless_nan(ite(zeros, a & b, ite(prevails(a, b), a, ite(prevails(b, a), b, otherwise))));
    }
    case Op::kMultiply:
      return ite((magnitude(a) == zero && is_finite(b)) || (magnitude(b) == zero && is_finite(a)), (a ^ b) & sign,
                 unknown);
    default: return unknown;
  }
}

class Translation {
 public:
  Translation(z3::context& context, const Expressions& nodes) : nodes_(nodes), context_(context) {
    for (const Node& node : nodes.Nodes()) translated_.push_back(Translate(node));
  }

  const z3::expr& Last() const { return translated_.back(); }

 private:
  // A function of which nothing is known. For a leaf, that is any value.
  z3::expr Unknown(const Node& node) {
    std::string name = fmt::format("{} {} {} {}", Name(node.op), node.index, node.element, ToString(node.type));
    z3::sort_vector sorts(context_);
    z3::expr_vector operands(context_);
    for (const NodeId operand : node.Operands()) {
      name += " " + ToString(nodes_[operand].type);
      operands.push_back(translated_.at(Index(operand)));
      sorts.push_back(operands.back().get_sort());
    }
    return context_.function(name.c_str(), sorts, context_.bv_sort(node.type.bits))(operands);
  }

  z3::expr Translate(const Node& node) {
    if (node.op == Op::kConstant) return context_.bv_val(node.index, node.type.bits);
    if (Arity(node.op) == 0) return Unknown(node);
    const auto operand = [&](int i) { return translated_.at(Index(node.operands[std::min(i, Arity(node.op) - 1)])); };
    const Type first = nodes_[node.operands[0]].type;
    std::optional<z3::expr> result = OfAnyType(node, operand(0), operand(1), operand(2));
    if (!result && IsFloat(first)) result = OfFloats(node.op, first, operand(0), operand(1), Unknown(node));
    if (!result && first.kind != Kind::kFloat) result = OfIntegers(node, first, operand(0), operand(1));
    return result ? *result : Unknown(node);
  }

  const Expressions& nodes_;
  z3::context& context_;
  std::vector<z3::expr> translated_;
};

}  // namespace

Attempt Solve(const Expressions& claim) {
  z3::context context;
  z3::solver solver(context, z3::solver::simple());
  solver.set("rlimit", kMostWork);
  solver.add(Translation(context, claim).Last() == 0);
  Attempt attempt{.is_proof = solver.check() == z3::unsat};
  const z3::stats statistics = solver.statistics();
  for (unsigned i = 0; i < statistics.size(); ++i) {
    if (statistics.key(i) == "rlimit count") attempt.work = statistics.uint_value(i);
  }
  return attempt;
}

}  // namespace edgemill::rtlgen
