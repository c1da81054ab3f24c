#include "tools/generator/make/expressions.h"

#include <algorithm>
#include <bit>

namespace edgemill::generator {
namespace {

Bits FloatBits(Dice& dice) {
  static const std::vector<Bits> kCorners{0,          0x80000000, 0x3f800000, 0xbf800000, 0x40000000,
                                          0x3f000000, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc00001,
                                          1,          0x00800000, 0x7f7fffff};
  if (dice.Percent(30)) return dice.Pick(kCorners);
  if (dice.Percent(10)) return dice.Word();
  return std::bit_cast<uint32_t>((static_cast<float>(dice.Below(400)) - 100) / 10);
}

// The same kinds of value for the other floats.
Bits FloatBits(Type type, Dice& dice) {
  if (type == ir::kFloat32) return FloatBits(dice);
  const Bits sign = dice.Percent(30) ? ir::SignBit(type) : 0;
  const Bits unit = Bits{1} << ir::FractionBits(type);
  const Bits one = unit * ir::ExponentBias(type);
  if (dice.Percent(30)) {
    return sign | dice.Pick<Bits>({0, 0, one, one + unit, one - unit, ir::Largest(type), ir::QuietNan(type),
                                   ir::QuietNan(type) + 1, 1, unit, ir::Largest(type) - 1});
  }
  if (dice.Percent(10)) return dice.Word();
  return sign | (one - 3 * unit + dice.Word() % (8 * unit));
}

}  // namespace

Vocabulary::Vocabulary(const Config& config) {
  for (const auto& [name, weight] : config.operations) {
    for (const Signature& signature : Signatures(FindOperation(name), config.types)) {
      operations[signature.result][name] = weight;
      signatures[{signature.result, name}].push_back(signature);
    }
  }
}

Expr Cast(Expr value, Type type) { return value.type == type ? value : Apply("Cast", type, {std::move(value)}); }

Expr ExpressionMaker::Literal(Type type) {
  if (type == ir::kVertex) return Constant(type, ir::kNoVertex);
  if (IsFloat(type)) return Constant(type, FloatBits(type, dice_));
  const Bits power = Bits{1} << dice_.Below(type.bits);
  return Constant(type, dice_.Pick<Bits>({0, Bits{1} << type.fraction, ~Bits{0}, ir::Largest(type), ir::Smallest(type),
                                          power, power, power - 1, -power, dice_.Below(12), dice_.Below(12),
                                          dice_.Below(100), -Bits{dice_.Below(12)}, dice_.Word(), dice_.Word()}));
}

Expr ExpressionMaker::Convert(Expr value, const Leaves& leaves, Type type) {
  if (value.type == type) return value;
  if (IsNumber(type)) return Cast(std::move(value), type);
  if (type == ir::kVertex) {
    return Apply("Select", type,
                 {Convert(std::move(value), leaves, ir::kBool), Leaf(leaves, type), Leaf(leaves, type)});
  }
  // Its low bits split the vertices more evenly than the whole value would.
  const Type low = ir::UIntType(4);
  return Apply("Less", type, {Cast(std::move(value), low), Constant(low, dice_.Between(2, 12))});
}

Expr ExpressionMaker::Leaf(const Leaves& leaves, Type type) {
  const bool may_convert = type != ir::kVertex && dice_.Percent(40);
  for (int attempt = 0; attempt < 12; ++attempt) {
    Expr leaf = leaves[std::max({dice_.Below(leaves.size()), dice_.Below(leaves.size())})];
    const bool reads_list = leaf.form == Form::kListEntry || leaf.form == Form::kListContains;
    if (leaf.type != type && (type == ir::kVertex || (!may_convert && attempt < 10))) continue;
    if (reads_list) leaf.operands[0] = Leaf(leaves, leaf.operands[0].type);
    return Convert(std::move(leaf), leaves, type);
  }
  return Literal(type);
}

Expr ExpressionMaker::Operate(const Leaves& leaves, const std::string& name, const Signature& signature,
                              uint32_t depth) {
  const Shape shape = FindOperation(name).shape;
  Expr expr = Apply(name, signature.result, {});
  for (const Type type : signature.operands) {
    const bool is_first = expr.operands.empty();
    if (!is_first && shape == Shape::kShift && dice_.Percent(50)) {
      expr.operands.push_back(Constant(type, dice_.Below(signature.result.bits + 2)));
    } else if (!is_first && dice_.Percent(25)) {
      expr.operands.push_back(Literal(type));
    } else if (!is_first && expr.operands.back().type == type && dice_.Percent(4)) {
      expr.operands.push_back(expr.operands.back());
    } else {
      expr.operands.push_back(Tree(leaves, type, depth - 1));
    }
  }
  const bool is_symmetric = shape == Shape::kBinary || shape == Shape::kCompare;
  if (is_symmetric && dice_.Percent(25)) std::swap(expr.operands[0], expr.operands[1]);
  if (shape == Shape::kSlice) expr.bits = dice_.Below(signature.operands[0].bits - signature.result.bits + 1);
  return expr;
}

Expr ExpressionMaker::Tree(const Leaves& leaves, Type type, uint32_t depth) {
  if (depth == 0 || !vocabulary_.operations.contains(type) || dice_.Percent(15)) return Leaf(leaves, type);
  const std::string name = dice_.Draw(vocabulary_.operations.at(type));
  return Operate(leaves, name, dice_.Pick(vocabulary_.signatures.at({type, name})), depth);
}

Expr ExpressionMaker::Using(const Expr& value, const Leaves& leaves, Type type) {
  Expr converted = Convert(value, leaves, type);
  Expr expr = Any(leaves, type);
  if (expr.form != Form::kOperation || dice_.Percent(25)) return converted;
  const auto place = std::ranges::find(expr.operands, type, &Expr::type);
  if (place == expr.operands.end()) return converted;
  *place = std::move(converted);
  return expr;
}

}  // namespace edgemill::generator
