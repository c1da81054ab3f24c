#include "ir/passes/describe.h"

#include <fmt/core.h>

#include <cctype>

#include "ir/value_text.h"

namespace edgemill::ir::passes {
namespace {

constexpr int kLevelsShown = 4;

std::string DescribeLeaf(const Program& program, const Node& leaf) {
  switch (leaf.op) {
    case Op::kConstant:
      if (IsInteger(leaf.type) && leaf.type.bits >= 16 && leaf.index == Largest(leaf.type)) return "Infinity";
      return leaf.type == kVertex && leaf.index == kNoVertex ? "none" : FormatValue(leaf.type, leaf.index);
    case Op::kParameter: return program.parameters[leaf.index].name;
    case Op::kVariable: return program.variables[leaf.index].name;
    case Op::kOwnId: return "v";
    case Op::kNeighborId: return "u";
    case Op::kOwnProperty: return program.properties[leaf.index].name + "[v]";
    case Op::kNeighborProperty: return program.properties[leaf.index].name + "[u]";
    case Op::kEdgeProperty: return program.properties[leaf.index].name + "[e]";
    default: return std::string(Name(leaf.op));
  }
}

std::string DescribeLevels(const Program& program, NodeId id, int levels, bool bracket) {
  const Node& node = program.expressions[id];
  if (Arity(node.op) == 0) return DescribeLeaf(program, node);
  if (levels == 0) return "...";
  const std::string_view sign = Info(node.op).spelling;
  const bool is_infix = Arity(node.op) == 2 && !sign.empty() && std::ispunct(sign[0]) != 0;
  std::string operands;
  for (const NodeId operand : node.Operands()) {
    if (!operands.empty()) operands += is_infix ? fmt::format(" {} ", sign) : ", ";
    operands += DescribeLevels(program, operand, levels - 1, is_infix);
  }
  if (is_infix) return bracket ? "(" + operands + ")" : operands;
  return fmt::format("{}({})", node.op == Op::kCast ? ToString(node.type) : std::string(Name(node.op)), operands);
}

}  // namespace

std::string Describe(const Program& program, NodeId root) { return DescribeLevels(program, root, kLevelsShown, false); }

}  // namespace edgemill::ir::passes
