#pragma once

#include <optional>
#include <set>
#include <string>

#include "rtlgen/design.h"
#include "rtlgen/netlist/top_module.h"

namespace edgemill::sim {

// Finds the nets of a design's modules by the names of their ports.
class Wiring {
 public:
  // A port that is known to be a stream.
  struct Stream {
    const ir::Payload& payload;
    const rtlgen::StreamNets& nets;

    size_t IndexOf(std::string_view field) const;
  };

  // The design must outlive this.
  explicit Wiring(const rtlgen::Design& of);

  // The instances of a module, in the order of their pipelines.
  std::vector<uint32_t> NodesOf(std::string_view module) const;
  std::optional<ir::Endpoint> Find(uint32_t node, std::string_view port) const;
  // Nothing for an output that leads nowhere.
  std::optional<size_t> LinkAt(const ir::Endpoint& end) const;
  Stream StreamAt(uint32_t node, std::string_view port) const;
  // A control output's, for each field.
  const std::vector<std::string>& OutputAt(uint32_t node, std::string_view port) const;

  // Such as "edge_tagger.out -> edge_join.in".
  std::string NameOf(const ir::Link& link) const { return flow.NameOf(link.from) + " -> " + flow.NameOf(link.to); }
  // Null if the module is Edgemill's own.
  const rtlgen::Replacement* ReplacementOf(std::string_view module) const;
  // The replacements that a node is, or holds.
  const std::vector<const rtlgen::Replacement*>& ReplacedIn(uint32_t node) const { return replaced_in_[node]; }
  // Those at the other ends of its links and wires.
  std::set<uint32_t> NeighborsOf(uint32_t node) const;

  const rtlgen::Design& design;
  const ir::Dataflow& flow;
  const rtlgen::TopNets nets;

 private:
  std::vector<std::vector<const rtlgen::Replacement*>> replaced_in_{flow.nodes.size()};
};

}  // namespace edgemill::sim
