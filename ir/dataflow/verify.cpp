#include "ir/dataflow/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "edgemill/support/error.h"

namespace edgemill::ir {
namespace {

void Check(bool holds, const std::string& place, std::string_view fault) {
  if (!holds) throw InternalError(fmt::format("dataflow IR: {} {}", place, fault));
}

const DataflowNode& NodeAt(const Dataflow& design, uint32_t index) {
  Check(index < design.nodes.size(), fmt::format("node {}", index), "does not exist");
  return design.nodes[index];
}

std::string Place(const Dataflow& design, const Endpoint& end) {
  return NodeAt(design, end.node).name + "." + end.port;
}

void CheckModules(const Dataflow& design) {
  std::set<std::string> names;
  for (const DataflowNode& node : design.nodes) Check(names.insert(node.name).second, node.name, "names two nodes");
  for (uint32_t pipeline = 0; pipeline < design.schedule.channels; ++pipeline) {
    for (int number = 1; number <= kPipelineModules; ++number) {
      const auto copies = std::ranges::count_if(design.nodes, [&](const DataflowNode& node) {
        return node.pipeline == pipeline && node.module == static_cast<Module>(number);
      });
      Check(copies == 1, fmt::format("module {} of pipeline {}", number, pipeline), "must appear once");
    }
  }
}

void CheckEnd(const Dataflow& design, const Link& link, const Endpoint& end,
              std::vector<StreamPort> ModuleInfo::*side) {
  const std::vector<StreamPort>& ports = Info(NodeAt(design, end.node).module).*side;
  const auto port = std::ranges::find(ports, end.port, &StreamPort::name);
  Check(port != ports.end(), Place(design, end), "is no such stream port");
  Check(port->payload == link.payload, Place(design, end),
        fmt::format("takes {}, not {}", Name(port->payload), Name(link.payload)));
}

void CheckLinks(const Dataflow& design) {
  std::set<Endpoint> sources;
  std::set<Endpoint> sinks;
  for (const Link& link : design.links) {
    CheckEnd(design, link, link.from, &ModuleInfo::outputs);
    CheckEnd(design, link, link.to, &ModuleInfo::inputs);
    const std::string place = Place(design, link.from);
    Check(link.Width() > 0, place, "carries nothing");
    if (design.nodes[link.from.node].die != design.nodes[link.to.node].die) {
      Check(!CanStall(link.payload) && link.depth >= 2, place, "leaves its die without a register at each end");
    }
    sources.insert(link.from);
    sinks.insert(link.to);
  }
  for (uint32_t index = 0; index < design.nodes.size(); ++index) {
    const auto check_linked = [&](const std::vector<StreamPort>& ports, const std::set<Endpoint>& linked) {
      for (const StreamPort& port : ports) {
        const Endpoint end{index, std::string(port.name)};
        Check(linked.contains(end), Place(design, end), "is not linked");
      }
    };
    check_linked(Info(design.nodes[index].module).outputs, sources);
    check_linked(Info(design.nodes[index].module).inputs, sinks);
  }
}

void CheckWire(const Dataflow& design, const Wire& wire) {
  const std::string place = Place(design, wire.to);
  const WireSource& tap = wire.from;
  if (tap.kind == WireSource::Kind::kZero || tap.kind == WireSource::Kind::kHostReset) return;
  const bool from_node = tap.kind == WireSource::Kind::kOutput;
  Check(from_node || tap.index < design.links.size(), place, "watches a link that does not exist");
  const DataflowNode& source = NodeAt(design, from_node ? tap.index : design.links[tap.index].from.node);
  Check(source.die == design.nodes[wire.to.node].die || wire.registers >= 2, place,
        "comes from another die without a register at each end");
  if (!from_node) return;
  const auto output = std::ranges::find(source.outputs, tap.port, &ControlOutput::port);
  Check(output != source.outputs.end(), place, "reads an output that does not exist");
  Check(tap.offset >= 0 && tap.width > 0 && tap.offset + tap.width <= output->width, place, "reads outside its source");
}

}  // namespace

void Verify(const Dataflow& design) {
  CheckModules(design);
  CheckLinks(design);
  for (const Wire& wire : design.wires) CheckWire(design, wire);
}

}  // namespace edgemill::ir
