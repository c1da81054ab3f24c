#include "graphs/statistics.h"

#include <algorithm>

namespace edgemill::graphs {
namespace {

DegreeStatistics Summarize(std::vector<uint32_t> degrees) {
  const auto busiest = std::ranges::max_element(degrees);
  DegreeStatistics summary{.max = *busiest,
                           .busiest = static_cast<VertexRank>(busiest - degrees.begin()),
                           .vertices_with_none = static_cast<uint32_t>(std::ranges::count(degrees, 0U))};
  const auto middle = degrees.begin() + (std::ssize(degrees) - 1) / 2;
  std::ranges::nth_element(degrees, middle);
  summary.median = *middle;
  return summary;
}

}  // namespace

Statistics Measure(const Graph& graph) {
  const Csr& edges = graph.out_edges;
  Statistics statistics;
  std::vector<uint32_t> in_degrees(edges.VertexCount());
  for (const VertexRank target : edges.neighbors) ++in_degrees[target];
  std::vector<uint32_t> out_degrees(edges.VertexCount());
  for (VertexRank vertex = 0; vertex < edges.VertexCount(); ++vertex) {
    out_degrees[vertex] = edges.Degree(vertex);
    if (out_degrees[vertex] == 0 && in_degrees[vertex] == 0) ++statistics.isolated;
    for (uint32_t edge = edges.offsets[vertex]; edge < edges.offsets[vertex + 1]; ++edge) {
      if (edges.neighbors[edge] == vertex) ++statistics.self_loops;
      if (edge > edges.offsets[vertex] && edges.neighbors[edge] == edges.neighbors[edge - 1]) ++statistics.duplicates;
    }
  }
  statistics.out_degree = Summarize(std::move(out_degrees));
  statistics.in_degree = Summarize(std::move(in_degrees));
  if (!edges.weights.empty()) {
    statistics.min_weight = std::ranges::min(edges.weights);
    statistics.max_weight = std::ranges::max(edges.weights);
  }
  return statistics;
}

}  // namespace edgemill::graphs
