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
        precision_(type, tolerance),
        absolute_(tolerance.absolute),
        result_(result) {}

  void Apply(Op op) const {
    const auto rounded = [precision = precision_](double value, double error) {
      return precision.AfterRounding(value, error);
    };
    // A Fixed or integer result may also fall on the other side of a step.
    const double step = IsFloat(type_) ? 0 : std::ldexp(1.0, -type_.fraction);
    const double least_step = type_ == kFloat64 ? DBL_TRUE_MIN : FLT_TRUE_MIN;
    switch (op) {
      case Op::kAdd:
      case Op::kSubtract:
      case Op::kSaturatingAdd:
      case Op::kSaturatingSubtract:
        return Each([=](Estimate a, Estimate b, double sum) { return rounded(sum, a.slack + b.slack); });
      case Op::kMultiply:
      case Op::kSaturatingMultiply:
        return Each([=](Estimate a, Estimate b, double product) {
          return step + rounded(product, a.slack * (std::abs(b.value) + b.slack) + b.slack * std::abs(a.value));
        });
      case Op::kDivide:
        return Each([=](Estimate a, Estimate b, double quotient) {
          const double least_divisor = std::max(std::abs(b.value) - b.slack, least_step);
          return step + rounded(quotient, (a.slack + b.slack * std::abs(quotient)) / least_divisor);
        });
      case Op::kSqrt:
        return Each([=](Estimate a, Estimate, double root) {
          return step + rounded(root, a.slack / std::sqrt(std::max(a.value, a.slack)));
        });
      // Neither is rounded to nearest, so each counts as two roundings.
      case Op::kExp:
        return Each([=](Estimate a, Estimate, double power) {
          return rounded(power, rounded(power, std::exp(a.value + a.slack) - std::exp(a.value)));
        });
      case Op::kLog:
        return Each([=](Estimate a, Estimate, double logarithm) {
          return rounded(logarithm, rounded(logarithm, a.slack / std::max(a.value - a.slack, least_step)));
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
        return Each([=, this](Estimate a, Estimate, double cast) {
          if (type_ == kFloat16 && RoundToFloat(type_, a.value - a.slack) == RoundToFloat(type_, a.value + a.slack))
            return 0.0;
          if (step == 0) return rounded(cast, a.slack);
          const bool same_step = std::floor((a.value - a.slack) / step) == std::floor((a.value + a.slack) / step);
          return same_step ? 0 : a.slack + step;
        });
      case Op::kSelect: return Select();
      default: return Bitwise(op);
    }
  }

 private:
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
      const Estimate a{NumberValue(operand_type, first.bits[row]), first.slack[row]};
      const Estimate b{NumberValue(operand_type, second.bits[row]), second.slack[row]};
      const double value = NumberValue(type, result_.bits[row]);
      const double settled = precision_.Settle(value, rule(a, b, value));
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
      const double gap = std::abs(NumberValue(type_, yes->bits[row]) - NumberValue(type_, no->bits[row]));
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
      return IsFloat(type_) ? precision_.share * std::abs(value) : std::ldexp(1.0, type_.bits - type_.fraction);
    });
  }

  Type operand_type_;
  Type type_;
  std::array<const Column*, 3> operands_;
  size_t rows_;
  Precision precision_;
  double absolute_;
  Column& result_;
};

// Whether results whose operands have slack in proportion to their values do too.
bool KeepsProportion(const Node& node, std::array<const Column*, 3> operands, size_t rows) {
  if (!IsFloat(node.type)) return false;
  if (node.op == Op::kSelect) return !operands[0]->inexact;
  if (node.op != Op::kAdd) return node.op >= Op::kMultiply && node.op <= Op::kMax;
  Bits differing = 0;
  for (size_t row = 0; row < rows; ++row) differing |= operands[0]->bits[row] ^ operands[1]->bits[row];
  return (differing & SignBit(node.type)) == 0;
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
