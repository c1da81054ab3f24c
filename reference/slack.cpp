#include "reference/slack.h"

#include <span>

#include "ir/value_text.h"

namespace edgemill::reference {
using namespace ir;
namespace {

struct Estimate {
  double value;
  double slack;
};

class Rules {
 public:
  Rules(Type operand_type, Type type, std::array<const Column*, 3> operands, size_t rows, Tolerance tolerance,
        Column& result)
      : operand_type_(operand_type),
        type_(type),
        operands_(operands),
        rows_(rows),
        share_(SlackShare(tolerance)),
        unit_(RoundingShare(tolerance)),
        absolute_(tolerance.absolute),
        result_(result) {}

  void Apply(Op op) const {
    const double unit = type_ == kFloat32 ? unit_ : 0;
    // A Fixed or integer result may also fall on the other side of a step.
    const double step = type_ == kFloat32 ? 0 : std::ldexp(1.0, -type_.fraction);
    switch (op) {
      case Op::kAdd:
      case Op::kSubtract:
      case Op::kSaturatingAdd:
      case Op::kSaturatingSubtract:
        return Each([=](Estimate a, Estimate b, double sum) { return AfterRounding(sum, a.slack + b.slack, unit); });
      case Op::kMultiply:
      case Op::kSaturatingMultiply:
        return Each([=](Estimate a, Estimate b, double product) {
          return step +
                 AfterRounding(product, a.slack * (std::abs(b.value) + b.slack) + b.slack * std::abs(a.value), unit);
        });
      case Op::kDivide:
        return Each([=](Estimate a, Estimate b, double quotient) {
          const double least_divisor = std::max(std::abs(b.value) - b.slack, double{FLT_TRUE_MIN});
          return step + AfterRounding(quotient, (a.slack + b.slack * std::abs(quotient)) / least_divisor, unit);
        });
      case Op::kSqrt:
        return Each([=](Estimate a, Estimate, double root) {
          return step + AfterRounding(root, a.slack / std::sqrt(std::max(a.value, a.slack)), unit);
        });
      case Op::kNegate:
      case Op::kAbs: return Each([](Estimate a, Estimate, double) { return a.slack; });
      case Op::kMin:
      case Op::kMax:
        return Each([this](Estimate a, Estimate b, double extreme) {
          return Overlap(a, b) ? std::max(a.slack, b.slack) : extreme == a.value ? a.slack : b.slack;
        });
      case Op::kEqual:
      case Op::kLess:
      case Op::kLessEqual: return Each([this](Estimate a, Estimate b, double) { return Overlap(a, b) ? 1.0 : 0.0; });
      case Op::kCast:
      case Op::kSaturatingCast:
        return Each([=](Estimate a, Estimate, double cast) {
          if (step == 0) return AfterRounding(cast, a.slack, unit);
          const bool same_step = std::floor((a.value - a.slack) / step) == std::floor((a.value + a.slack) / step);
          return same_step ? 0 : a.slack + step;
        });
      case Op::kSelect: return Select();
      default: return Bitwise(op);
    }
  }

 private:
  static double Value(Type type, Bits bits) { return type == kFloat32 ? FloatValue(bits) : ToDouble(type, bits); }

  bool Overlap(Estimate a, Estimate b) const { return std::abs(a.value - b.value) <= a.slack + b.slack + absolute_; }

  template <typename Rule>
  void Each(const Rule& rule) const {
    if (operand_type_ == kFloat32 && type_ == kFloat32) return EachOf(kFloat32, kFloat32, rule);
    EachOf(operand_type_, type_, rule);
  }

  // Inlined so that the common case, all floats, has no test of types in its loop.
  template <typename Rule>
  [[gnu::always_inline]] void EachOf(Type operand_type, Type type, const Rule& rule) const {
    const std::span<double> slack(result_.slack.data(), rows_);
    const Column& first = *operands_[0];
    const Column& second = *operands_[1];
    for (size_t row = 0; row < slack.size(); ++row) {
      const Estimate a{Value(operand_type, first.bits[row]), first.slack[row]};
      const Estimate b{Value(operand_type, second.bits[row]), second.slack[row]};
      const double value = Value(type, result_.bits[row]);
      const double settled = SettleSlack(value, rule(a, b, value));
      slack[row] = a.slack + b.slack > 0 ? settled : 0;
    }
  }

  void Select() const {
    const auto [condition, yes, no] = operands_;
    for (size_t row = 0; row < rows_; ++row) {
      const std::array arms{no->slack[row], yes->slack[row]};
      result_.slack[row] = arms[condition->bits[row]];
    }
    for (size_t row = 0; condition->inexact && row < rows_; ++row) {
      if (condition->slack[row] == 0) continue;
      const double gap = std::abs(Value(type_, yes->bits[row]) - Value(type_, no->bits[row]));
      result_.slack[row] = (gap > 0 ? gap : 0) + std::max(yes->slack[row], no->slack[row]);
    }
  }

  void Bitwise(Op op) const {
    if (type_ == kBool && (op == Op::kAnd || op == Op::kOr)) {
      return Each([deciding = op == Op::kOr ? 1.0 : 0.0](Estimate a, Estimate b, double) {
        return (a.slack == 0 && a.value == deciding) || (b.slack == 0 && b.value == deciding) ? 0.0 : 1.0;
      });
    }
    // A float put together from an inexact one's bits gets the plain tolerance; anything else could be any value.
    Each([this](Estimate, Estimate, double value) {
      return type_ == kFloat32 ? share_ * std::abs(value) : std::ldexp(1.0, type_.bits - type_.fraction);
    });
  }

  Type operand_type_;
  Type type_;
  std::array<const Column*, 3> operands_;
  size_t rows_;
  double share_;
  double unit_;
  double absolute_;
  Column& result_;
};

// Whether results whose operands have slack in proportion to their values do too.
bool KeepsProportion(const Node& node, std::array<const Column*, 3> operands, size_t rows) {
  if (node.type != kFloat32) return false;
  if (node.op == Op::kSelect) return !operands[0]->inexact;
  if (node.op != Op::kAdd) return node.op >= Op::kMultiply && node.op <= Op::kMax;
  Bits differing = 0;
  for (size_t row = 0; row < rows; ++row) differing |= operands[0]->bits[row] ^ operands[1]->bits[row];
  return !std::signbit(FloatValue(differing));
}

}  // namespace

void PropagateSlack(const Expressions& expressions, const Node& node, std::array<const Column*, 3> operands,
                    size_t rows, Tolerance tolerance, Column& result) {
  result.SetInexact(operands[0]->inexact || operands[1]->inexact || operands[2]->inexact);
  if (!result.inexact) return;
  result.cancels = std::ranges::any_of(operands, &Column::cancels) || !KeepsProportion(node, operands, rows);
  Rules(expressions[node.operands[0]].type, node.type, operands, rows, tolerance, result).Apply(node.op);
}

}  // namespace edgemill::reference
