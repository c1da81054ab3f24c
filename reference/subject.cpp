#include "reference/subject.h"

#include <fmt/core.h>

#include <algorithm>

namespace edgemill::reference {

std::string Subject(const ir::Property& property, const graphs::Graph& graph, size_t position) {
  const auto name = [&](size_t vertex) { return graph.names.Name(static_cast<graphs::VertexRank>(vertex)); };
  const size_t vertices = graph.out_edges.VertexCount();
  if (property.elements != 0)
    return fmt::format("{}.{} of vertex {}", property.name, position / vertices, name(position % vertices));
  if (!property.edges) return fmt::format("{} of vertex {}", property.name, name(position));
  const bool is_out = property.edges == ir::Direction::kOut;
  const graphs::Csr edges = is_out ? graph.out_edges : graphs::Transpose(graph.out_edges);
  const size_t vertex = std::ranges::upper_bound(edges.offsets, position) - edges.offsets.begin() - 1;
  const size_t neighbor = edges.neighbors[position];
  return fmt::format("{} of the edge from {} to {}", property.name, name(is_out ? vertex : neighbor),
                     name(is_out ? neighbor : vertex));
}

}  // namespace edgemill::reference
