#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "ir/passes/describe.h"
#include "ir/passes/edit.h"
#include "ir/passes/passes.h"
#include "ir/value_text.h"

namespace edgemill::ir::passes {
namespace {

__extension__ using Wide = unsigned __int128;

bool IsNegative(Type type, Bits bits) { return bits > Largest(type); }
Bits Magnitude(Type type, Bits bits) { return IsNegative(type, bits) ? -bits & Mask(type.bits) : bits; }

// Builds the cheaper form of one operation with a constant operand.
class Cheaper {
 public:
  Cheaper(Expressions& expressions, SourceLine where) : expressions_(expressions), where_(std::move(where)) {}

  std::optional<NodeId> Of(Op op, NodeId x, Bits constant) {
    const Type type = TypeOf(x);
    if (type.kind == Kind::kFloat) return op == Op::kDivide ? DivideFloat(x, constant) : std::nullopt;
    if (constant == 0) return std::nullopt;
    if (op == Op::kMultiply) return Multiply(x, constant);
    if (type.kind == Kind::kUInt) return op == Op::kDivide ? Quotient(x, constant) : Remainder(x, constant);
    return DivideSigned(op, x, constant);
  }

 private:
  Type TypeOf(NodeId x) const { return expressions_[x].type; }
  NodeId Apply(Op op, NodeId a, NodeId b = {}) { return expressions_.Apply(op, TypeOf(a), {a, b}, where_); }
  NodeId With(Op op, NodeId a, Bits b) { return Apply(op, a, expressions_.Constant(TypeOf(a), b)); }
  NodeId Resize(NodeId x, int bits) { return CastTo(expressions_, x, UIntType(bits), where_); }
  NodeId As(Type type, NodeId x) { return expressions_.Apply(Op::kReinterpret, type, {x}, where_); }

  // To the left; a negative distance is to the right.
  NodeId Shift(NodeId x, int distance) {
    if (distance == 0) return x;
    return Apply(distance > 0 ? Op::kShiftLeft : Op::kShiftRight, x,
                 expressions_.Constant(UIntType(7), std::abs(distance)));
  }

  // Only a power of two has an exact reciprocal.
  std::optional<NodeId> DivideFloat(NodeId x, Bits constant) {
    const double divisor = ToDouble(TypeOf(x), constant);
    int exponent = 0;
    const std::optional<Bits> reciprocal = FromDouble(TypeOf(x), 1 / divisor);
    if (std::abs(std::frexp(divisor, &exponent)) != 0.5 || !reciprocal ||
        ToDouble(TypeOf(x), *reciprocal) * divisor != 1)
      return std::nullopt;
    return With(Op::kMultiply, x, *reciprocal);
  }

  // At most one adder. Fixed may shift only one of two terms to the right, or it would round twice.
  std::optional<NodeId> Multiply(NodeId x, Bits constant) {
    const Type type = TypeOf(x);
    const Bits factor = Magnitude(type, constant);
    const Bits lowest = factor & -factor;
    const auto times = [&](Bits power) { return Shift(x, std::countr_zero(power) - type.fraction); };
    const auto is_whole = [&](Bits power) { return std::countr_zero(power) >= type.fraction; };
    if (IsNegative(type, constant)) {
      return factor == lowest && is_whole(factor) ? std::optional(Apply(Op::kNegate, times(factor))) : std::nullopt;
    }
    if (factor == lowest) return times(factor);
    if (std::has_single_bit(factor - lowest) && is_whole(factor - lowest)) {
      return Apply(Op::kAdd, times(factor - lowest), times(lowest));
    }
    if (std::has_single_bit(factor + lowest) && is_whole(lowest)) {
      return Apply(Op::kSubtract, times(factor + lowest), times(lowest));
    }
    return std::nullopt;
  }

  // The upper half of the double-width product. x has 64 bits, or at most 32.
  NodeId MultiplyHigh(NodeId x, Bits factor) {
    const int bits = TypeOf(x).bits;
    if (bits <= 32) return Resize(Shift(With(Op::kMultiply, Resize(x, 2 * bits), factor), -bits), bits);
    const auto low = [&](NodeId value) { return Resize(Resize(value, 32), 64); };
    const auto high = [&](NodeId value) { return Shift(value, -32); };
    const auto step = [&](NodeId half, Bits half_factor, NodeId carry) {
      return Apply(Op::kAdd, With(Op::kMultiply, half, half_factor), carry);
    };
    const NodeId first = step(high(x), factor & Mask(32), high(With(Op::kMultiply, low(x), factor & Mask(32))));
    const NodeId second = step(low(x), factor >> 32, low(first));
    return Apply(Op::kAdd, step(high(x), factor >> 32, high(first)), high(second));
  }

  // Multiplies by the reciprocal, rounded up, whose top bit lies outside the word and is added separately.
  NodeId Quotient(NodeId x, Bits divisor) {
    const int bits = TypeOf(x).bits;
    if (std::has_single_bit(divisor)) return Shift(x, -std::countr_zero(divisor));
    if (bits > 32 && bits < 64) return Resize(Quotient(Resize(x, 64), divisor), bits);
    const auto width = static_cast<int>(std::bit_width(divisor));
    const NodeId part = MultiplyHigh(x, static_cast<Bits>((((Wide{1} << width) - divisor) << bits) / divisor + 1));
    return Shift(Apply(Op::kAdd, Shift(Apply(Op::kSubtract, x, part), -1), part), 1 - width);
  }

  NodeId Remainder(NodeId x, Bits divisor) {
    if (std::has_single_bit(divisor)) return With(Op::kAnd, x, divisor - 1);
    const NodeId quotient = Quotient(x, divisor);
    return Apply(Op::kSubtract, x, Multiply(quotient, divisor).value_or(With(Op::kMultiply, quotient, divisor)));
  }

  // On magnitudes, which rounds toward zero. A Fixed quotient scales its dividend first.
  std::optional<NodeId> DivideSigned(Op op, NodeId x, Bits constant) {
    const Type type = TypeOf(x);
    const Bits divisor = Magnitude(type, constant);
    const int cancelled = std::min(type.fraction, std::countr_zero(divisor));
    const int scale = op == Op::kDivide ? type.fraction - cancelled : 0;
    if (type.bits + scale > 64) return std::nullopt;
    const NodeId dividend = Shift(Resize(As(UIntType(type.bits), Apply(Op::kAbs, x)), type.bits + scale), scale);
    const NodeId result = op == Op::kDivide ? Quotient(dividend, divisor >> cancelled) : Remainder(dividend, divisor);
    NodeId same_sign = As(type, Resize(result, type.bits));
    NodeId other_sign = Apply(Op::kNegate, same_sign);
    if (op == Op::kDivide && IsNegative(type, constant)) std::swap(same_sign, other_sign);
    const NodeId is_negative = expressions_.Apply(Op::kLess, kBool, {x, expressions_.Constant(type, 0)}, where_);
    return expressions_.Apply(Op::kSelect, type, {is_negative, other_sign, same_sign}, where_);
  }

  Expressions& expressions_;
  SourceLine where_;
};

NodeId ReduceIn(const Pass& pass, NodeId root, const SourceLine& loop) {
  Expressions& expressions = pass.program.expressions;
  return Rewrite(expressions, root, [&](Node node, NodeId old) -> std::optional<NodeId> {
    if (node.op != Op::kMultiply && node.op != Op::kDivide && node.op != Op::kRemainder) return std::nullopt;
    if (node.op == Op::kMultiply && ConstantOf(expressions, node.operands[0]))
      std::swap(node.operands[0], node.operands[1]);
    const std::optional<Bits> constant = ConstantOf(expressions, node.operands[1]);
    if (!constant) return std::nullopt;
    const std::optional<NodeId> cheaper = Cheaper(expressions, node.where).Of(node.op, node.operands[0], *constant);
    const std::string_view unit = node.op == Op::kMultiply ? "multiplier" : "divider";
    if (cheaper) pass.Note(loop, fmt::format("{} needs no {}", Describe(pass.program, old), unit));
    return cheaper;
  });
}

}  // namespace

void ReduceStrength(const Pass& pass) {
  ReplaceRoots(pass.program, [&](NodeId root, const Sweep* sweep) {
    return ReduceIn(pass, root, sweep != nullptr ? sweep->where : SourceLine{});
  });
}

}  // namespace edgemill::ir::passes
