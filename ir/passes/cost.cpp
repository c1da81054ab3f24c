#include "ir/passes/cost.h"

#include <cmath>

#include "ir/cores/core_builder.h"

namespace edgemill::ir::passes {
namespace {

constexpr int kAreaOfStoredBit = 60;
constexpr int kAreaOfNeighborBit = 150;  // The cache and its crossbar.
constexpr int kAreaOfOwnBitInEdges = 40;
constexpr int kAreaOfDsp = 100;

// The cores of a node on its own. They are remembered, since hoisting weighs each node many times.
int NodeArea(const Expressions& expressions, const Node& node) {
  if (Arity(node.op) == 0) return 0;
  std::array<std::optional<Bits>, 3> constants;
  for (int i = 0; i < Arity(node.op); ++i) constants[i] = ConstantOf(expressions, node.operands[i]);
  thread_local std::map<std::tuple<Op, Typing, decltype(constants)>, int> known;
  const std::tuple key(node.op, expressions.TypingOf(node), constants);
  if (const auto found = known.find(key); found != known.end()) return found->second;

  CoreBuilder builder;
  std::array<CoreId, 3> operands{};
  for (int i = 0; i < Arity(node.op); ++i) {
    const int width = expressions[node.operands[i]].type.bits;
    operands[i] = constants[i] ? builder.Constant(width, *constants[i]) : builder.Make(CoreKind::kInput, width, {}, i);
  }
  const CoreId result = builder.Expand(expressions, node, operands);
  const std::vector<Core> cores = builder.Take();
  target::Resources total;
  for (const CoreId id : LiveCores(cores, {result})) total += CostOf(cores, id);
  return known[key] = static_cast<int>(std::ceil(total.lut + kAreaOfDsp * total.dsp));
}

// Leaves out what depends on scalars alone, which need not be in the lanes.
int AreaInLanes(const Expressions& expressions, const std::vector<NodeId>& roots) {
  std::set<NodeId> varying;
  int area = 0;
  for (const NodeId id : expressions.Cone(roots)) {
    const Node& node = expressions[id];
    bool varies = Arity(node.op) == 0 && !IsScalarLeaf(node.op);
    for (const NodeId operand : node.Operands()) varies |= varying.contains(operand);
    if (!varies) continue;
    varying.insert(id);
    area += NodeArea(expressions, node);
  }
  return area;
}

}  // namespace

int Copies(Level level) {
  return level == Level::kOfEdge ? 16 : level == Level::kInitial || level == Level::kOfVertex ? 4 : 1;
}

int Area(const Expressions& expressions, NodeId root) {
  int area = 0;
  for (const NodeId id : expressions.Cone({&root, 1})) area += NodeArea(expressions, expressions[id]);
  return area;
}

int LaneArea(Program& program) {
  std::map<Level, std::vector<NodeId>> roots;
  std::map<Level, Reads> reads;
  ForEachRoot(program, [&](NodeId root, Level level) {
    roots[level].push_back(root);
    reads[level].Add(program.expressions, root);
  });
  int area = 0;
  for (const auto& [level, nodes] : roots) area += Copies(level) * AreaInLanes(program.expressions, nodes);
  const Reads& by_edges = reads[Level::kOfEdge];
  for (PropertyId id = 0; id < program.properties.size(); ++id) {
    const Property& property = program.properties[id];
    const bool is_stored = property.is_output || by_edges.HasProperty(id) || reads[Level::kOfVertex].HasProperty(id);
    area += property.type.bits *
            ((is_stored ? kAreaOfStoredBit : 0) + (by_edges.neighbor.contains(id) ? kAreaOfNeighborBit : 0) +
             (by_edges.own.contains(id) ? kAreaOfOwnBitInEdges : 0));
  }
  return area;
}

}  // namespace edgemill::ir::passes
