#include "ir/dataflow/graphviz.h"

#include <fmt/core.h>

#include <algorithm>

namespace edgemill::ir {

std::string ToGraphviz(const Dataflow& design) {
  std::string text =
      "digraph dataflow {\n  node [shape=box, fontname=Helvetica];\n  edge [fontname=Helvetica, fontsize=10];\n";
  for (uint32_t pipeline = 0; pipeline < design.schedule.channels; ++pipeline) {
    text += fmt::format("  subgraph cluster_{0} {{\n    label=\"pipeline {0}\";\n", pipeline);
    for (const DataflowNode& node : design.nodes) {
      const bool has_streams = std::ranges::count(node.ports, Port::Kind::kStreamInput, &Port::kind) != 0;
      if (node.pipeline != pipeline || !has_streams) continue;
      text += node.number != 0 ? fmt::format("    {} [label=\"{} {}\"];\n", node.name, node.number, node.module)
                               : fmt::format("    {} [label=\"{}\", style=rounded];\n", node.name, node.module);
    }
    text += "  }\n";
  }
  for (const Link& link : design.links) {
    const Payload& payload = design.At(link.from).payload;
    const bool flows_back =
        !payload.stalls && design.nodes[link.to.node].number != design.nodes[link.from.node].number + 1;
    text += fmt::format("  {} -> {} [label=\" {}, {} bits{}\"{}{}];\n", design.nodes[link.from.node].name,
                        design.nodes[link.to.node].name, payload.name, Width(payload.fields),
                        link.depth == 0 ? "" : fmt::format(", {} deep", link.depth),
                        payload.stalls ? "" : ", style=dashed", flows_back ? ", constraint=false" : "");
  }
  return text + "}\n";
}

}  // namespace edgemill::ir
