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
  return {{"name", node.name},
          {"module", node.module},
          {"number", node.number != 0 ? Json(node.number) : Json()},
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
  const auto link = [&](const Link& l) {
    const auto field = [](const RecordField& f) {
      return Json{{"name", f.name}, {"bits", f.bits}, {"count", f.count}};
    };
    const Payload& payload = design.At(l.from).payload;
    return Json{{"from", design.NameOf(l.from)}, {"to", design.NameOf(l.to)}, {"payload", payload.name},
                {"stalls", payload.stalls},      {"depth", l.depth},          {"fields", List(payload.fields, field)}};
  };
  const auto wire = [&](const Wire& w) {
    static constexpr std::array kSources{"output", "zero", "host_reset", "link_moves", "link_stalls"};
    const auto& [kind, at, width, field] = w.from;
    Json form{{"to", design.NameOf(w.to)}, {"source", kSources.at(static_cast<size_t>(kind))}};
    if (w.from.IsFromNode()) form["from"] = design.NameOf(at);
    if (kind >= WireSource::Kind::kLinkMoves)
      form["link"] = std::ranges::find(design.links, at, &Link::from) - design.links.begin();
    if (field) form["field"] = design.At(at).payload.fields[*field].name;
    const int offset = field ? Width({design.At(at).payload.fields.data(), *field}) : 0;
    form.update({{"offset", offset}, {"width", width}, {"registers", w.registers}});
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
