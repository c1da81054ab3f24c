#pragma once

#include <map>
#include <vector>

#include "graphs/graph.h"
#include "ir/dataflow/host_interface.h"
#include "reference/weights.h"

namespace edgemill::host {

struct EncodedWeights {
  std::vector<ir::Bits> values;  // By edge; empty if the sweeps read none.
  int bits = 0;
};

// A graph's edges in each direction, made when they are first asked for.
class EdgeSets {
 public:
  EdgeSets(const ir::Program& program, const graphs::Graph& graph) : program_(program), graph_(graph) {}

  uint32_t VertexCount() const { return graph_.out_edges.VertexCount(); }

  // For each vertex, the neighbours that it reads.
  const graphs::Csr& Of(ir::Direction direction) {
    if (direction == ir::Direction::kOut) return graph_.out_edges;
    const auto [entry, is_new] = derived_.try_emplace(direction);
    if (is_new) entry->second = reference::DeriveEdges(graph_, direction);
    return entry->second;
  }

  // For each vertex, those that read it.
  const graphs::Csr& Readers(ir::Direction direction) { return Of(Opposite(direction)); }

  // Of one of these sets, if `use` reads any.
  EncodedWeights Weights(const ir::EdgeUse& use, const graphs::Csr& edges) const {
    if (!use.weighted) return {};
    return {reference::EncodeWeights(program_, graph_, edges), program_.weight->type.bits};
  }

 private:
  const ir::Program& program_;
  const graphs::Graph& graph_;
  std::map<ir::Direction, graphs::Csr> derived_;
};

}  // namespace edgemill::host
