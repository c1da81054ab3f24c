#include "dsl/recording/laws.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "ir/evaluate.h"
#include "ir/value_text.h"

namespace edgemill::dsl {
namespace {

using ir::Bits;
using ir::Kind;
using ir::Op;

// One value for each field.
using Tuple = std::vector<Bits>;

constexpr int kTrials = 600;
constexpr double kFloatTolerance = 1e-3;
constexpr double kHalfTolerance = 3e-2;
constexpr double kFixedToleranceSteps = 4;

bool RoundsFixed(const ir::Node& node) {
  return node.type.kind == Kind::kFixed &&
         (Info(node.op).scales || node.op == Op::kCast || node.op == Op::kSaturatingCast);
}

class LawTester {
 public:
  LawTester(const ir::Expressions& expressions, const ir::Reducer& reducer)
      : expressions_(expressions), reducer_(reducer), cone_(expressions.Cone(reducer.combine)) {
    for (const ir::NodeId root : reducer.combine) types_.push_back(expressions[root].type);
    rounds_fixed_ = std::ranges::any_of(cone_, [&](ir::NodeId id) { return RoundsFixed(expressions[id]); });
  }

  // A law at a time, and small values first: they tie often, and make counterexamples that are easy to follow.
  std::optional<std::string> Run() {
    for (const auto law : {&LawTester::Commutes, &LawTester::Associates, &LawTester::KeepsUnderIdentity}) {
      for (int trial = 0; trial < kTrials; ++trial) {
        small_ = trial < kTrials / 3;
        if (auto breach = (this->*law)()) return breach;
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<std::string> Commutes() {
    const Tuple a = Draw();
    const Tuple b = Draw();
    if (Agree(F(a, b), F(b, a))) return std::nullopt;
    return fmt::format(
        "the reduction's function f is not commutative: for a = {} and b = {}, f(a, b) = {} but f(b, a) = {}; "
        "terms arrive in any order, so treat both arguments alike, and break ties by a field",
        Text(a), Text(b), Text(F(a, b)), Text(F(b, a)));
  }

  std::optional<std::string> Associates() {
    const Tuple a = Draw();
    const Tuple b = Draw();
    const Tuple c = Draw();
    const Tuple left_first = F(F(a, b), c);
    const Tuple right_first = F(a, F(b, c));
    if (Agree(left_first, right_first)) return std::nullopt;
    return fmt::format(
        "the reduction's function f is not associative: for a = {}, b = {} and c = {}, f(f(a, b), c) = {} but "
        "f(a, f(b, c)) = {}; terms are grouped freely, so reduce the plain parts, and do the rest afterwards",
        Text(a), Text(b), Text(c), Text(left_first), Text(right_first));
  }

  std::optional<std::string> KeepsUnderIdentity() {
    const Tuple a = Draw();
    const Tuple result = F(a, reducer_.identity);
    if (Agree(result, a)) return std::nullopt;
    return fmt::format(
        "{0} is not the identity of the reduction's function f: f({1}, {0}) = {2}; give a value that leaves "
        "every other unchanged",
        Text(reducer_.identity), Text(a), Text(result));
  }

  Tuple F(const Tuple& left, const Tuple& right) const {
    std::map<ir::NodeId, Bits> values;
    for (const ir::NodeId id : cone_) {
      const ir::Node& node = expressions_[id];
      std::array<Bits, 3> operands{};
      for (int i = 0; i < ir::Arity(node.op); ++i) operands[i] = values.at(node.operands[i]);
      if (node.op == Op::kLeft || node.op == Op::kRight) {
        values[id] = (node.op == Op::kLeft ? left : right)[node.index];
      } else {
        values[id] = node.op == Op::kConstant ? node.index : ir::EvaluateOp(expressions_, node, operands);
      }
    }
    Tuple result;
    for (const ir::NodeId root : reducer_.combine) result.push_back(values.at(root));
    return result;
  }

  // Where the function rounds, values stay moderate, so that cancellation and overflow do not magnify the rounding.
  bool IsInexact(ir::Type type) const {
    return type.kind == Kind::kFloat || (type.kind == Kind::kFixed && rounds_fixed_);
  }

  Bits Draw(ir::Type type) {
    const bool is_small = small_ || random_() % 4 == 0;
    if (IsInexact(type)) {
      const double unit =
          is_small ? static_cast<double>(random_() % 4) / 4 : static_cast<double>(random_() % 511) / 256 - 255.0 / 256;
      return ir::FromDouble(type, type.kind == Kind::kFloat ? 8 * unit : unit).value_or(0);
    }
    if (is_small) return (random_() % 4) & ir::Mask(type.bits);
    if (random_() % 4 == 0) return random_() % 2 == 0 ? ir::Largest(type) : ir::Smallest(type);
    return random_() & ir::Mask(type.bits);
  }

  Tuple Draw() {
    Tuple tuple;
    for (const ir::Type type : types_) tuple.push_back(Draw(type));
    return tuple;
  }

  bool Agree(ir::Type type, Bits a, Bits b) const {
    if (a == b || !IsInexact(type)) return a == b;
    const double x = ir::ToDouble(type, a);
    const double y = ir::ToDouble(type, b);
    if (type.kind == Kind::kFixed) return std::abs(x - y) <= std::ldexp(kFixedToleranceSteps, -type.fraction);
    // A NaN shows that the values lay outside the function's domain, which proves nothing.
    if (std::isnan(x) || std::isnan(y)) return true;
    return std::abs(x - y) <= (type == ir::kFloat16 ? kHalfTolerance : kFloatTolerance) *
                                  std::max(1.0, std::min(std::abs(x), std::abs(y)));
  }

  bool Agree(const Tuple& a, const Tuple& b) const {
    for (size_t i = 0; i < a.size(); ++i) {
      if (!Agree(types_[i], a[i], b[i])) return false;
    }
    return true;
  }

  std::string Text(const Tuple& tuple) const {
    std::vector<std::string> fields;
    for (size_t i = 0; i < tuple.size(); ++i) {
      const bool is_absent = types_[i] == ir::kVertex && tuple[i] == ir::kNoVertex;
      fields.push_back(is_absent ? "NoVertex" : ir::FormatValue(types_[i], tuple[i]));
    }
    return fields.size() == 1 ? fields.front() : fmt::format("{{{}}}", fmt::join(fields, ", "));
  }

  const ir::Expressions& expressions_;
  const ir::Reducer& reducer_;
  const std::vector<ir::NodeId> cone_;
  std::vector<ir::Type> types_;
  bool rounds_fixed_ = false;
  bool small_ = true;
  std::mt19937_64 random_;
};

}  // namespace

std::optional<std::string> FindBrokenLaw(const ir::Expressions& expressions, const ir::Reducer& reducer) {
  return LawTester(expressions, reducer).Run();
}

}  // namespace edgemill::dsl
