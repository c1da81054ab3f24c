#include "bench/sources.h"

#include <algorithm>

#include "support/sample.h"

namespace edgemill::bench {

const ir::Parameter* SourceParameter(const ir::Program& program) {
  const auto is_source = [](const ir::Parameter& p) { return p.type == ir::kVertex && p.list_capacity == 0; };
  const auto is_distance = [](const ir::Property& p) { return p.is_distance && p.is_output; };
  if (std::ranges::count_if(program.parameters, is_source) != 1 ||
      std::ranges::none_of(program.properties, is_distance))
    return nullptr;
  return &*std::ranges::find_if(program.parameters, is_source);
}

std::vector<graphs::VertexRank> SeededSources(const graphs::Graph& graph, uint32_t count, uint64_t seed) {
  const graphs::Csr& edges = graph.out_edges;
  std::vector<graphs::VertexRank> sources;
  for (graphs::VertexRank vertex = 0; vertex < edges.VertexCount(); ++vertex) {
    if (std::ranges::any_of(edges.Row(vertex), [&](auto target) { return target != vertex; }))
      sources.push_back(vertex);
  }
  return SeededSample(std::move(sources), count, seed);
}

}  // namespace edgemill::bench
