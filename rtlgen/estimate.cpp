#include "rtlgen/estimate.h"

#include <algorithm>
#include <cmath>

#include "rtlgen/modules/parts.h"
#include "rtlgen/netlist/top_module.h"
#include "rtlgen/pipeline/node_model.h"

namespace edgemill::rtlgen {
namespace {

// A link's buffer is a FIFO if it has a depth.
target::Resources BufferResources(const Instance& buffer) {
  const auto parameter = [&](std::string_view name) {
    const auto found = std::ranges::find(buffer.parameters, name, &Binding::name);
    return found == buffer.parameters.end() ? 0 : std::stod(found->value);
  };
  const double depth = parameter("DEPTH");
  return depth == 0 ? SkidBuffer(parameter("WIDTH")) : Fifo(parameter("WIDTH"), depth);
}

}  // namespace

SynthesisReport EstimateSynthesis(const ir::Dataflow& design) {
  const Module top = TopModule(design);
  SynthesisReport report;
  report.instances.push_back({"", top.name});
  for (const Signal& signal : top.signals) report.instances[0].resources.ff += signal.is_register ? signal.width : 0;
  for (const Instance& instance : top.instances) {
    const auto node = std::ranges::find(design.nodes, instance.name, &ir::DataflowNode::name);
    target::Resources resources = node == design.nodes.end()
                                      ? BufferResources(instance)
                                      : NodeResources(design, static_cast<uint32_t>(node - design.nodes.begin()));
    resources.lut = std::round(resources.lut);
    resources.ff = std::round(resources.ff);
    report.instances.push_back({instance.name, instance.module, resources});
  }
  std::ranges::sort(report.instances, {}, &InstanceReport::name);
  for (const InstanceReport& instance : report.instances) report.resources += instance.resources;
  return report;
}

}  // namespace edgemill::rtlgen
