#include "rtlgen/lowering/packing.h"

#include <algorithm>

#include "ir/passes/edit.h"

namespace edgemill::rtlgen {
using namespace ir;

NodeId BitsAt(Expressions& nodes, std::span<const NodeId> values, int first, Type type) {
  std::optional<NodeId> bits;
  for (const NodeId value : values) {
    const int width = nodes[value].type.bits, from = std::max(first, 0), end = std::min(first + type.bits, width);
    first -= width;
    if (from >= end) continue;
    const NodeId part =
        nodes.Intern({.op = Op::kSlice, .type = UIntType(end - from), .operands = {value}, .index = Bits(from)});
    bits = bits ? nodes.Apply(Op::kConcat, UIntType(end - from + nodes[*bits].type.bits), {part, *bits}) : part;
  }
  if (!bits) return nodes.Constant(type, 0);
  return nodes.Apply(Op::kReinterpret, type, {passes::CastTo(nodes, *bits, UIntType(type.bits))});
}

std::vector<NodeId> AsWords(Expressions& nodes, std::span<const NodeId> values) {
  int bits = 0;
  for (const NodeId value : values) bits += nodes[value].type.bits;
  std::vector<NodeId> words;
  for (int first = 0; first < bits; first += 32) words.push_back(BitsAt(nodes, values, first, UIntType(32)));
  return words;
}

}  // namespace edgemill::rtlgen
