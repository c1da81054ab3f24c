#include "ir/dataflow/dataflow_json.h"

#include <fmt/core.h>

#include <array>

#include "ir/json_forms.h"
#include "ir/schedule/schedule_json.h"

namespace edgemill::ir {
namespace {

template <typename Item, typename Form>
Json List(const std::vector<Item>& items, const Form& form) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(form(item));
  return list;
}

Json NodeForm(const DataflowNode& node) {
  Json settings = Json::object();
  for (const Setting& setting : node.settings) {
    const auto sized = [](const SizedBits& field) { return fmt::format("{}'h{:x}", field.width, field.bits); };
    settings[setting.name] = setting.packed.empty() ? Json(setting.number) : List(setting.packed, sized);
  }
  const int number = static_cast<int>(node.module);
  return {{"name", node.name},
          {"module", Info(node.module).name},
          {"number", number <= kPipelineModules ? Json(number) : Json()},
          {"pipeline", node.pipeline ? Json(*node.pipeline) : Json()},
          {"die", node.die},
          {"settings", settings}};
}

Json KernelForm(const TimedKernel& pipeline) {
  const auto field = [](const Field& f) { return Json{{"name", f.name}, {"type", f.type}}; };
  const auto input = [&](const KernelInput& port) {
    return Json{{"name", port.name}, {"held", port.held}, {"fields", List(port.fields, field)}};
  };
  const auto output = [&](const KernelOutput& port) {
    return Json{{"name", port.name}, {"fields", List(port.fields, field)}, {"values", List(port.values, Index)}};
  };
  const Kernel& kernel = pipeline.kernel;
  return {{"name", kernel.name},
          {"latency", pipeline.latency},
          {"inputs", List(kernel.inputs, input)},
          {"outputs", List(kernel.outputs, output)},
          {"nodes", kernel.expressions}};
}

}  // namespace

std::string DataflowToJson(const Dataflow& design, const Program& source) {
  const auto end = [&](const Endpoint& at) { return design.nodes[at.node].name + "." + at.port; };
  const auto link = [&](const Link& l) {
    const auto field = [](const LinkField& f) { return Json{{"name", f.name}, {"bits", f.bits}, {"count", f.count}}; };
    return Json{{"from", end(l.from)},           {"to", end(l.to)},  {"payload", Name(l.payload)},
                {"stalls", CanStall(l.payload)}, {"depth", l.depth}, {"fields", List(l.fields, field)}};
  };
  const auto wire = [&](const Wire& w) {
    static constexpr std::array kSources{"output", "zero", "host_reset", "link_moves", "link_stalls"};
    Json form{{"to", end(w.to)}, {"source", kSources.at(static_cast<size_t>(w.from.kind))}};
    if (w.from.kind == WireSource::Kind::kOutput) form["from"] = end({w.from.index, w.from.port});
    if (w.from.kind >= WireSource::Kind::kLinkMoves) form["link"] = w.from.index;
    form.update({{"offset", w.from.offset}, {"width", w.from.width}, {"registers", w.registers}});
    return form;
  };
  return PrintJson({{"format", "edgemill-dataflow"},
                    {"version", 2},
                    {"schedule", ToJson(design.schedule)},
                    {"nodes", List(design.nodes, NodeForm)},
                    {"links", List(design.links, link)},
                    {"wires", List(design.wires, wire)},
                    {"kernels", List(design.kernels, KernelForm)},
                    {"program", source},
                    {"optimised_program", design.program}});
}

}  // namespace edgemill::ir
