#include "graphs/graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "edgemill/support/error.h"
#include "graphs/edge_buffer.h"
#include "support/hash.h"

namespace edgemill::graphs {
namespace {

static_assert(std::endian::native == std::endian::little, "checksums and .csr files take arrays as they lie in memory");

void AppendEdge(const Csr& from, uint32_t edge, Csr& to) {
  to.neighbors.push_back(from.neighbors[edge]);
  if (!from.weights.empty()) to.weights.push_back(from.weights[edge]);
}

}  // namespace

void Csr::DropUnitWeights() {
  if (std::ranges::all_of(weights, [](double weight) { return weight == 1; })) weights.clear();
}

Graph GraphFromEdges(uint32_t vertex_count, const std::vector<Edge>& edges) {
  EdgeBuffer buffer("a list of edges");
  for (const Edge& edge : edges) {
    if (edge.source >= vertex_count || edge.target >= vertex_count) {
      throw UserError(fmt::format("the edge from {} to {} is outside a graph of {} vertices; number them from 0",
                                  edge.source, edge.target, vertex_count));
    }
    if (!std::isfinite(edge.weight)) {
      throw UserError(fmt::format("the edge from {} to {} has weight {}; weights must be finite", edge.source,
                                  edge.target, edge.weight));
    }
    buffer.Add(edge.source, edge.target, edge.weight);
  }
  return {.out_edges = std::move(buffer).Finish(vertex_count),
          .names = VertexNames::Consecutive(0, vertex_count),
          .reading = "a list of edges"};
}

Csr Transpose(const Csr& edges) {
  Csr reversed;
  reversed.offsets.assign(edges.offsets.size(), 0);
  for (const VertexRank neighbor : edges.neighbors) ++reversed.offsets[neighbor];
  std::partial_sum(reversed.offsets.begin(), reversed.offsets.end(), reversed.offsets.begin());
  reversed.neighbors.resize(edges.neighbors.size());
  reversed.weights.resize(edges.weights.size());
  // Filling each row from its end leaves its offset at its start.
  for (VertexRank vertex = edges.VertexCount(); vertex-- > 0;) {
    for (uint32_t edge = edges.offsets[vertex + 1]; edge-- > edges.offsets[vertex];) {
      const uint32_t slot = --reversed.offsets[edges.neighbors[edge]];
      reversed.neighbors[slot] = vertex;
      if (!edges.weights.empty()) reversed.weights[slot] = edges.weights[edge];
    }
  }
  return reversed;
}

Csr BothDirections(const Csr& out_edges) {
  RequireRoom("following edges in both directions",
              {out_edges.VertexCount(), uint64_t{2} * out_edges.EdgeCount(), !out_edges.weights.empty()});
  const Csr in_edges = Transpose(out_edges);
  Csr both;
  both.offsets.reserve(out_edges.offsets.size());
  both.neighbors.reserve(2 * out_edges.neighbors.size());
  both.weights.reserve(2 * out_edges.weights.size());
  for (VertexRank vertex = 0; vertex < out_edges.VertexCount(); ++vertex) {
    uint32_t in = in_edges.offsets[vertex], out = out_edges.offsets[vertex];
    const uint32_t in_end = in_edges.offsets[vertex + 1], out_end = out_edges.offsets[vertex + 1];
    while (in < in_end || out < out_end) {
      if (out == out_end || (in < in_end && in_edges.neighbors[in] <= out_edges.neighbors[out]))
        AppendEdge(in_edges, in++, both);
      else
        AppendEdge(out_edges, out++, both);
    }
    both.offsets.push_back(static_cast<uint32_t>(both.neighbors.size()));
  }
  return both;
}

std::optional<Edge> FindOneWayEdge(const Csr& out_edges) {
  const Csr in_edges = Transpose(out_edges);
  std::vector<VertexRank> unmatched;
  for (VertexRank vertex = 0; vertex < out_edges.VertexCount(); ++vertex) {
    std::ranges::set_difference(out_edges.Row(vertex), in_edges.Row(vertex), std::back_inserter(unmatched));
    if (!unmatched.empty()) return Edge{vertex, unmatched.front()};
  }
  return std::nullopt;
}

std::string Checksum(const Graph& graph) {
  const Csr& edges = graph.out_edges;
  Sha256 hash;
  hash.AddField(fmt::format("{} {} {}", edges.VertexCount(), edges.EdgeCount(), edges.weights.size()));
  for (VertexRank vertex = 0; vertex < edges.VertexCount(); ++vertex) {
    const std::string name = graph.names.Name(vertex);
    hash.Add(std::as_bytes(std::span(name.c_str(), name.size() + 1)));
  }
  hash.Add(std::as_bytes(std::span(edges.offsets))).Add(std::as_bytes(std::span(edges.neighbors)));
  return hash.Add(std::as_bytes(std::span(edges.weights))).Finish();
}

}  // namespace edgemill::graphs
