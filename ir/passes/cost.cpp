#include "ir/passes/cost.h"

namespace edgemill::ir::passes {
namespace {

constexpr int kAreaOfStoredBit = 60;
constexpr int kAreaOfNeighborBit = 150;  // The cache and its crossbar.
constexpr int kAreaOfOwnBitInEdges = 40;

int FloatArea(Op op) {
  switch (op) {
    case Op::kAdd:
    case Op::kSubtract: return 400;
    case Op::kMultiply: return 350;
    case Op::kDivide: return 1400;
    case Op::kSqrt: return 900;
    case Op::kCast:
    case Op::kSaturatingCast: return 200;
    case Op::kNegate:
    case Op::kAbs: return 0;
    default: return 50;
  }
}

int NodeArea(const Expressions& expressions, const Node& node) {
  if (Arity(node.op) == 0 || node.op == Op::kReinterpret || node.op == Op::kSlice || node.op == Op::kConcat) return 0;
  if (node.op == Op::kSelect) return (node.type.bits + 1) / 2;
  if (node.op == Op::kHash) return 600;
  const Type operand = expressions[node.operands[0]].type;
  if (operand.kind == Kind::kFloat || node.type.kind == Kind::kFloat) return FloatArea(node.op);
  switch (node.op) {
    case Op::kCast:
    case Op::kNot: return 0;
    case Op::kMultiply:
    case Op::kSaturatingMultiply: return operand.bits * operand.bits / 3;
    case Op::kDivide:
    case Op::kRemainder: return operand.bits * (operand.bits + operand.fraction) * 3 / 2;
    case Op::kSqrt: return operand.bits * (operand.bits + operand.fraction) / 2;
    case Op::kShiftLeft:
    case Op::kShiftRight: return ConstantOf(expressions, node.operands[1]) ? 0 : 3 * operand.bits;
    default: return operand.bits;
  }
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

int Copies(Level level) { return level == Level::kEdge ? 16 : level >= Level::kInitial ? 4 : 1; }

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
  const Reads& by_edges = reads[Level::kEdge];
  for (PropertyId id = 0; id < program.properties.size(); ++id) {
    const Property& property = program.properties[id];
    const bool is_stored = property.is_output || by_edges.HasProperty(id) || reads[Level::kVertex].HasProperty(id);
    area += property.type.bits *
            ((is_stored ? kAreaOfStoredBit : 0) + (by_edges.neighbor.contains(id) ? kAreaOfNeighborBit : 0) +
             (by_edges.own.contains(id) ? kAreaOfOwnBitInEdges : 0));
  }
  return area;
}

}  // namespace edgemill::ir::passes
