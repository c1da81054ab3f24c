#include "ir/dataflow/graphviz.h"

#include <fmt/core.h>

namespace edgemill::ir {

std::string ToGraphviz(const Dataflow& design) {
  std::string text =
      "digraph dataflow {\n  node [shape=box, fontname=Helvetica];\n  edge [fontname=Helvetica, fontsize=10];\n";
  for (uint32_t pipeline = 0; pipeline < design.schedule.channels; ++pipeline) {
    text += fmt::format("  subgraph cluster_{0} {{\n    label=\"pipeline {0}\";\n", pipeline);
    for (const DataflowNode& node : design.nodes) {
      if (node.pipeline != pipeline || node.module == Module::kFanoutTree) continue;
      const int number = static_cast<int>(node.module);
      const std::string_view name = Info(node.module).name;
      text += number <= kPipelineModules ? fmt::format("    {} [label=\"{} {}\"];\n", node.name, number, name)
                                         : fmt::format("    {} [label=\"{}\", style=rounded];\n", node.name, name);
    }
    text += "  }\n";
  }
  for (const Link& link : design.links) {
    const bool flows_back = link.payload >= Payload::kStateWrites;
    text += fmt::format("  {} -> {} [label=\" {}, {} bits{}\"{}{}];\n", design.nodes[link.from.node].name,
                        design.nodes[link.to.node].name, Name(link.payload), link.Width(),
                        link.depth == 0 ? "" : fmt::format(", {} deep", link.depth),
                        CanStall(link.payload) ? "" : ", style=dashed", flows_back ? ", constraint=false" : "");
  }
  return text + "}\n";
}

}  // namespace edgemill::ir
