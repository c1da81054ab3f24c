#include "rtlgen/lowering/multiplexer.h"

#include <algorithm>
#include <bit>
#include <set>

namespace edgemill::rtlgen {
using namespace ir;
namespace {

NodeId ChooseAmong(Expressions& nodes, NodeId selector, const Arms& arms) {
  const NodeId first = arms.begin()->second;
  if (std::ranges::all_of(arms, [&](const auto& arm) { return arm.second == first; })) return first;
  const uint32_t bit = std::bit_width(arms.begin()->first ^ arms.rbegin()->first) - 1;
  const auto middle = arms.lower_bound(arms.rbegin()->first >> bit << bit);
  const NodeId low = ChooseAmong(nodes, selector, {arms.begin(), middle});
  const NodeId high = ChooseAmong(nodes, selector, {middle, arms.end()});
  const NodeId slice = nodes.Intern({.op = Op::kSlice, .type = UIntType(1), .operands = {selector}, .index = bit});
  return nodes.Apply(Op::kSelect, nodes[first].type, {nodes.Apply(Op::kReinterpret, kBool, {slice}), high, low});
}

class UnitSharer {
 public:
  UnitSharer(Expressions& nodes, NodeId selector) : nodes_(nodes), selector_(selector) {}

  // A unit serves only operations with equally many costly ones beneath them, so sharing cannot close a loop.
  void AddCase(uint32_t which, const std::vector<NodeId>& roots) {
    std::map<NodeId, int> levels;
    std::map<Unit, int> used;
    for (const NodeId id : nodes_.Cone(roots)) {
      const Node& node = nodes_[id];
      int& level = levels[id];
      for (const NodeId operand : node.Operands()) level = std::max(level, levels.at(operand));
      level += IsCostly(node) ? 1 : 0;
      order_.emplace(level, which, id);
      if (!IsCostly(node)) continue;
      Unit unit{node.op, node.type, level};
      unit.copy = used[unit]++;
      users_[unit][which] = id;
      units_[{which, id}] = unit;
    }
  }

  // In this order, a unit's operands in all its cases come before it.
  void Rebuild() {
    for (const auto& [level, which, id] : order_) {
      Node node = nodes_[id];
      const auto unit = units_.find({which, id});
      for (int i = 0; i < Arity(node.op); ++i) {
        Arms operands;
        for (const auto& [user, user_node] : unit == units_.end() ? Arms{{which, id}} : users_.at(unit->second))
          operands[user] = Rebuilt(user, nodes_[user_node].operands[i]);
        node.operands[i] = ChooseAmong(nodes_, selector_, operands);
      }
      rebuilt_[{which, id}] = nodes_.Intern(node);
    }
  }

  NodeId Rebuilt(uint32_t which, NodeId id) const { return rebuilt_.at({which, id}); }

 private:
  struct Unit {
    Op op = Op::kDivide;
    Type type;
    int level = 0;
    int copy = 0;

    auto operator<=>(const Unit&) const = default;
  };

  bool IsCostly(const Node& node) const {
    const bool divides = node.op == Op::kDivide || node.op == Op::kRemainder;
    return node.op == Op::kSqrt || node.op == Op::kExp || node.op == Op::kLog ||
           (divides && nodes_[node.operands[1]].op != Op::kConstant);
  }

  Expressions& nodes_;
  NodeId selector_;
  std::set<std::tuple<int, uint32_t, NodeId>> order_;  // By level, case and id.
  std::map<Unit, Arms> users_;
  std::map<std::pair<uint32_t, NodeId>, Unit> units_;
  std::map<std::pair<uint32_t, NodeId>, NodeId> rebuilt_;
};

}  // namespace

NodeId Choose(Expressions& nodes, NodeId selector, const Arms& arms, Type type) {
  return arms.empty() ? nodes.Constant(type, 0) : ChooseAmong(nodes, selector, arms);
}

void ShareCostlyUnits(Expressions& nodes, NodeId selector, const std::vector<Arms*>& outputs) {
  std::map<uint32_t, std::vector<NodeId>> roots;
  for (const Arms* arms : outputs) {
    for (const auto& [which, root] : *arms) roots[which].push_back(root);
  }
  UnitSharer sharer(nodes, selector);
  for (const auto& [which, case_roots] : roots) sharer.AddCase(which, case_roots);
  sharer.Rebuild();
  for (Arms* arms : outputs) {
    for (auto& [which, root] : *arms) root = sharer.Rebuilt(which, root);
  }
}

}  // namespace edgemill::rtlgen
