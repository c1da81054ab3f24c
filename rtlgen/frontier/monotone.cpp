#include "rtlgen/frontier/monotone.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ir/value_text.h"
#include "ir/walk.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

// An update `p = op(p, reduction by op of term)`.
struct Absorption {
  Op op = Op::kMin;
  NodeId term{};
};

class MonotoneProof {
 public:
  MonotoneProof(const Program& program, const Loop& loop)
      : program_(program), nodes_(program.expressions), loop_(loop) {}

  std::string Obstacle() {
    const std::string obstacle = FindAbsorptions();
    return obstacle.empty() ? WhyNotMonotone() : obstacle;
  }

 private:
  // The idempotent operation that `id` applies to two operands, also when it is spelled as a comparison and a select.
  std::optional<std::tuple<Op, NodeId, NodeId>> AsIdempotent(NodeId id) const {
    const Node& node = nodes_[id];
    const auto [first, second, third] = node.operands;
    if (node.op == Op::kMin || node.op == Op::kMax || node.op == Op::kAnd || node.op == Op::kOr) {
      return std::tuple(node.op, first, second);
    }
    if (node.op != Op::kSelect || node.type.kind == Kind::kFloat) return std::nullopt;
    const Node& test = nodes_[first];
    if (test.op != Op::kLess && test.op != Op::kLessEqual) return std::nullopt;
    if (SameLeaf(test.operands[0], second) && SameLeaf(test.operands[1], third))
      return std::tuple(Op::kMin, second, third);
    if (SameLeaf(test.operands[1], second) && SameLeaf(test.operands[0], third))
      return std::tuple(Op::kMax, second, third);
    return std::nullopt;
  }

  bool SameLeaf(NodeId a, NodeId b) const {
    return Arity(nodes_[a].op) == 0 && nodes_[a].op == nodes_[b].op && nodes_[a].index == nodes_[b].index &&
           nodes_[a].element == nodes_[b].element;
  }

  // The operand beside a leaf of kind `leaf`, if `id` is an idempotent operation on one.
  std::optional<std::pair<Op, Node>> Beside(NodeId id, Op leaf, uint64_t index) const {
    const auto parts = AsIdempotent(id);
    if (!parts) return std::nullopt;
    const auto [op, left, right] = *parts;
    if (nodes_[left].op == leaf && nodes_[left].index == index) return std::pair(op, nodes_[right]);
    if (nodes_[right].op == leaf && nodes_[right].index == index) return std::pair(op, nodes_[left]);
    return std::nullopt;
  }

  std::optional<Absorption> AsAbsorption(const Sweep& sweep, const Update& update) const {
    const auto outer = Beside(update.value, Op::kOwnProperty, update.property);
    if (!outer || outer->second.op != Op::kReduced) return std::nullopt;
    const EdgeReduction& reduction = sweep.edge_reductions[outer->second.index];
    if (reduction.terms.size() != 1) return std::nullopt;
    const auto inner = Beside(reduction.reducer.combine[0], Op::kLeft, 0);
    if (!inner || inner->second.op != Op::kRight || inner->first != outer->first) return std::nullopt;
    return Absorption{outer->first, reduction.terms[0]};
  }

  std::string FindAbsorptions() {
    if (loop_.stable.empty() || loop_.count || loop_.until) return "something other than stability may end the loop";
    const Sweep* sweep = loop_.body.size() == 1 ? std::get_if<Sweep>(&loop_.body[0].action) : nullptr;
    if (sweep == nullptr || sweep->edge_reductions.empty())
      return "the loop holds more than one sweep over edges alone";
    if (!sweep->global_reductions.empty()) return "a global reduction needs every vertex in every trip";
    const auto reads_counter = [&](const Node& node) {
      return node.op == Op::kVariable && node.index == loop_.counter;
    };
    if (program_.variables[loop_.counter].is_output || std::ranges::any_of(nodes_.Nodes(), reads_counter)) {
      return "the program reads the number of trips";
    }
    for (const Update& update : sweep->updates) {
      const std::string& name = program_.properties[update.property].name;
      if (std::ranges::count(loop_.stable, update.property) == 0) return "the loop may end while " + name + " changes";
      const std::optional<Absorption> absorption = AsAbsorption(*sweep, update);
      if (!absorption) return name + " is not updated to the Min, Max, & or | of itself and a reduction of that kind";
      absorptions_[update.property] = *absorption;
    }
    if (absorptions_.empty()) return "the loop updates nothing";
    for (const auto& [property, absorption] : absorptions_) {
      if (Reads(absorption.term, Op::kOwnProperty)) return "a term reads what the loop changes of its own vertex";
    }
    return "";
  }

  bool Reads(NodeId root, Op leaf) const {
    return std::ranges::any_of(nodes_.Cone({&root, 1}), [&](NodeId id) {
      return nodes_[id].op == leaf && absorptions_.contains(static_cast<PropertyId>(nodes_[id].index));
    });
  }

  // Opposite infinities sum to NaN, which Min and Max both prefer, so an addend must not be the one that a value starts
  // at.
  bool IsSafeFloatAddend(NodeId id, Op order) const {
    const Node& node = nodes_[id];
    if (node.op == Op::kWeight) return program_.weight->non_negative && order == Op::kMin;
    return node.op == Op::kConstant && std::isfinite(ToDouble(node.type, node.index));
  }

  // How a value moves with the neighbour's properties, in the order that some operation follows.
  enum class Trend : uint8_t { kFixed, kMonotone, kUnknown };
  using Trends = std::map<NodeId, Trend>;

  bool IsMonotone(NodeId term, Op order) const {
    Trends trends;
    for (const NodeId id : nodes_.Cone({&term, 1})) {
      const Node& node = nodes_[id];
      const bool varies =
          (node.op == Op::kNeighborProperty && absorptions_.contains(static_cast<PropertyId>(node.index))) ||
          std::ranges::any_of(node.Operands(), [&](NodeId operand) { return trends.at(operand) != Trend::kFixed; });
      trends[id] = !varies ? Trend::kFixed : KeepsOrder(node, order, trends) ? Trend::kMonotone : Trend::kUnknown;
    }
    return trends.at(term) != Trend::kUnknown;
  }

  bool KeepsOrder(const Node& node, Op order, const Trends& trends) const {
    const auto [first, second, third] = node.operands;
    const bool by_bits = order == Op::kAnd || order == Op::kOr;
    const auto is_fixed = [&](NodeId id) { return trends.at(id) == Trend::kFixed; };
    const auto both = [&](NodeId a, NodeId b) { return std::max(trends.at(a), trends.at(b)) != Trend::kUnknown; };
    switch (node.op) {
      case Op::kNeighborProperty: return absorptions_.at(static_cast<PropertyId>(node.index)).op == order;
      case Op::kSelect: return is_fixed(first) && both(second, third);
      case Op::kAnd:
      case Op::kOr: return by_bits && both(first, second);
      case Op::kMin:
      case Op::kMax:
      case Op::kSaturatingAdd: return !by_bits && both(first, second);
      case Op::kSaturatingSubtract: return !by_bits && is_fixed(second) && both(first, second);
      case Op::kShiftRight: return is_fixed(second) && both(first, second);
      case Op::kAdd:
        return IsFloat(node.type) && !by_bits && both(first, second) &&
               (IsSafeFloatAddend(first, order) || IsSafeFloatAddend(second, order));
      default: return false;
    }
  }

  std::string WhyNotMonotone() const {
    for (const auto& [property, absorption] : absorptions_) {
      if (IsMonotone(absorption.term, absorption.op)) continue;
      return fmt::format(
          "the term for {} may move against its neighbour's value (a sum that can wrap does; SaturatingAdd does not)",
          program_.properties[property].name);
    }
    return "";
  }

  const Program& program_;
  const Expressions& nodes_;
  const Loop& loop_;
  std::map<PropertyId, Absorption> absorptions_;
};

}  // namespace

std::string WhyOrderMatters(const Program& program, const Loop& loop) {
  return MonotoneProof(program, loop).Obstacle();
}

}  // namespace edgemill::rtlgen
