#include "rtlgen/modules/fanout_trees.h"

#include <algorithm>

#include "support/arithmetic.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

FanoutTree Grow(uint32_t users, uint32_t leaves, uint32_t fanout) {
  FanoutTree tree{users, leaves, fanout, 1, leaves};
  for (uint32_t width = leaves; width > fanout; ++tree.levels) {
    width = CeilDivide(width, fanout);
    tree.nodes += width;
  }
  return tree;
}

}  // namespace

FanoutTree PlanFanoutTree(const Schedule& schedule, uint32_t users, uint32_t loads) {
  if (schedule.fanout_threshold == 0 || users == 1 || users * loads <= schedule.fanout_threshold) return {users};
  const FanoutTree whole = Grow(users, users, schedule.fanout);
  if (schedule.fanout_nodes == 0 || whole.nodes <= schedule.fanout_nodes) return whole;
  for (uint32_t fanout = 2;; ++fanout) {
    const FanoutTree shared = Grow(users, CeilDivide(users, fanout), fanout);
    if (shared.nodes <= schedule.fanout_nodes) return shared;
  }
}

FanoutTree PlanEnableTree(const ir::Schedule& schedule, int latency, uint32_t other_users) {
  constexpr uint32_t kLoads = 64;
  const auto combiners = static_cast<uint32_t>(1 + std::bit_width(static_cast<uint32_t>(latency - 1)));
  FanoutTree tree = PlanFanoutTree(schedule, combiners + other_users, kLoads);
  if (tree.leaves != tree.users) tree.levels = 0;
  return tree;
}

uint32_t HeldLoads(const Kernel& kernel) {
  std::vector<NodeId> roots;
  for (const KernelOutput& output : kernel.outputs) std::ranges::copy(output.values, std::back_inserter(roots));
  const std::vector<NodeId> cone = kernel.expressions.Cone(roots);
  std::map<NodeId, uint32_t> loads;
  uint32_t most = 0;
  for (auto id = cone.rbegin(); id != cone.rend(); ++id) {
    const Node& node = kernel.expressions[*id];
    if (node.op == Op::kPort && node.index == 0) most = std::max(most, loads[*id]);
    const bool is_wiring = node.op == Op::kSlice || node.op == Op::kReinterpret;
    for (int i = 0; i < Arity(node.op); ++i) {
      loads[node.operands[i]] += is_wiring ? loads[*id] : node.op == Op::kSelect && i == 0 ? node.type.bits : 1;
    }
  }
  return most;
}

}  // namespace edgemill::rtlgen
