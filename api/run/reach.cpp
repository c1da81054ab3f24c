#include "api/run/reach.h"

#include <algorithm>

#include "api/values/user_value.h"
#include "ir/walk.h"

namespace edgemill::api {
namespace {

std::optional<Output> FirstDistance(const ir::Program& program, const ir::Results& results) {
  const std::vector<Output> outputs = PropertyOutputs(program, results);
  const auto distance = std::ranges::find_if(outputs, &Output::is_distance);
  return distance == outputs.end() ? std::nullopt : std::optional(*distance);
}

uint64_t CountReachable(const graphs::Csr& edges, std::vector<ir::Bits> pending) {
  std::vector<bool> reached(edges.VertexCount());
  while (!pending.empty()) {
    const ir::Bits vertex = pending.back();
    pending.pop_back();
    if (vertex >= reached.size() || reached[vertex]) continue;
    reached[vertex] = true;
    std::ranges::copy_if(edges.Row(static_cast<graphs::VertexRank>(vertex)), std::back_inserter(pending),
                         [&](graphs::VertexRank next) { return !reached[next]; });
  }
  return std::ranges::count(reached, true);
}

}  // namespace

std::optional<uint64_t> VerticesReached(const ir::Program& program, const graphs::Graph& graph,
                                        const ir::Inputs& inputs, const ir::Results& results) {
  if (const auto distance = FirstDistance(program, results))
    return std::ranges::count_if(distance->values, [&](ir::Bits bits) { return !distance->IsUnreached(bits); });
  std::vector<ir::Bits> sources;
  for (size_t id = 0; id < program.parameters.size(); ++id) {
    if (program.parameters[id].type == ir::kVertex)
      std::ranges::copy(inputs.parameters[id], std::back_inserter(sources));
  }
  const std::vector<const ir::Sweep*> sweeps = ir::Sweeps(program);
  const auto first = std::ranges::find_if(sweeps, [](const ir::Sweep* sweep) { return sweep->ReadsEdges(); });
  if (sources.empty() || first == sweeps.end() || results.iterations == 0) return std::nullopt;
  // A vertex that pulls over its in-edges receives along the edges' own direction.
  const ir::Direction pulled = (*first)->direction;
  if (pulled == ir::Direction::kIn) return CountReachable(graph.out_edges, sources);
  return CountReachable((pulled == ir::Direction::kOut ? graphs::Transpose : graphs::BothDirections)(graph.out_edges),
                        sources);
}

std::optional<uint64_t> EdgesReached(const ir::Program& program, const graphs::Graph& graph,
                                     const ir::Results& results) {
  const std::optional<Output> distance = FirstDistance(program, results);
  if (!distance) return std::nullopt;
  uint64_t edges = 0;
  for (graphs::VertexRank vertex = 0; vertex < distance->values.size(); ++vertex) {
    if (distance->IsUnreached(distance->values[vertex])) continue;
    edges += std::ranges::count_if(graph.out_edges.Row(vertex),
                                   [&](graphs::VertexRank target) { return !graph.undirected || target >= vertex; });
  }
  return edges;
}

}  // namespace edgemill::api
