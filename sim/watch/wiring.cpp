#include "sim/watch/wiring.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "rtlgen/replace/instances.h"

namespace edgemill::sim {

size_t Wiring::Stream::IndexOf(std::string_view field) const {
  const auto found = std::ranges::find(payload.fields, field, &ir::RecordField::name);
  if (found == payload.fields.end()) throw InternalError(fmt::format("{} has no field {}", payload.name, field));
  return found - payload.fields.begin();
}

Wiring::Wiring(const rtlgen::Design& of) : design(of), flow(of.dataflow), nets(rtlgen::NetsOf(flow)) {
  if (design.replaced.empty()) return;
  const rtlgen::Instances instances(design);
  for (const rtlgen::Instance& instance : instances.Top().instances) {
    const auto node = std::ranges::find(flow.nodes, instance.name, &ir::DataflowNode::name);
    if (node != flow.nodes.end()) replaced_in_[node - flow.nodes.begin()] = instances.ReplacedIn(instance);
  }
}

std::set<uint32_t> Wiring::NeighborsOf(uint32_t node) const {
  std::set<uint32_t> neighbors;
  const auto see = [&](uint32_t from, uint32_t to) {
    if ((from == node) != (to == node)) neighbors.insert(from == node ? to : from);
  };
  for (const ir::Link& link : flow.links) see(link.from.node, link.to.node);
  for (const ir::Wire& wire : flow.wires) {
    if (wire.from.IsFromNode()) see(wire.from.at.node, wire.to.node);
  }
  return neighbors;
}

std::vector<uint32_t> Wiring::NodesOf(std::string_view module) const {
  std::vector<uint32_t> found;
  for (uint32_t node = 0; node < flow.nodes.size(); ++node) {
    if (flow.nodes[node].module == module) found.push_back(node);
  }
  return found;
}

std::optional<ir::Endpoint> Wiring::Find(uint32_t node, std::string_view port) const {
  const std::vector<ir::Port>& ports = flow.nodes[node].ports;
  const auto found = std::ranges::find(ports, port, &ir::Port::name);
  if (found == ports.end()) return std::nullopt;
  return ir::Endpoint{node, static_cast<uint32_t>(found - ports.begin())};
}

std::optional<size_t> Wiring::LinkAt(const ir::Endpoint& end) const {
  const auto link =
      std::ranges::find_if(flow.links, [&](const ir::Link& it) { return it.from == end || it.to == end; });
  return link == flow.links.end() ? std::nullopt : std::optional(link - flow.links.begin());
}

Wiring::Stream Wiring::StreamAt(uint32_t node, std::string_view port) const {
  const ir::Endpoint end = Find(node, port).value();
  const size_t link = LinkAt(end).value();
  return {flow.At(end).payload, flow.links[link].from == end ? nets.links[link].source : nets.links[link].sink};
}

const std::vector<std::string>& Wiring::OutputAt(uint32_t node, std::string_view port) const {
  return nets.outputs.at(Find(node, port).value());
}

const rtlgen::Replacement* Wiring::ReplacementOf(std::string_view module) const {
  const auto found = std::ranges::find(design.replaced, module, &rtlgen::Replacement::module);
  return found == design.replaced.end() ? nullptr : &*found;
}

}  // namespace edgemill::sim
