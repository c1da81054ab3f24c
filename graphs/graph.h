#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graphs/names.h"

namespace edgemill::graphs {

// Compressed sparse rows. Vertex v's edges are [offsets[v], offsets[v + 1]).
struct Csr {
  std::vector<uint32_t> offsets{0};
  std::vector<VertexRank> neighbors;
  std::vector<double> weights;  // Empty when every weight is 1.

  uint32_t VertexCount() const { return static_cast<uint32_t>(offsets.size() - 1); }
  uint32_t EdgeCount() const { return offsets.back(); }
  uint32_t Degree(VertexRank vertex) const { return offsets[vertex + 1] - offsets[vertex]; }
  std::span<const VertexRank> Row(VertexRank vertex) const {
    return std::span(neighbors).subspan(offsets[vertex], Degree(vertex));
  }
  double Weight(uint32_t edge) const { return weights.empty() ? 1 : weights[edge]; }
  // Empties `weights` if all are 1.
  void DropUnitWeights();
};

// Why a program that reads weights must not run on a graph.
struct WeightDoubt {
  std::string place;
  std::string cause;  // And the options that settle it.
};

struct Graph {
  Csr out_edges;  // By ascending target and then weight, so that no result depends on the order of a file.
  VertexNames names;
  bool undirected = false;  // Declared symmetric by its file, or made so by a load option.
  std::string reading;      // How the file was understood, in one line.
  std::optional<WeightDoubt> weight_doubt;
};

struct Edge {
  VertexRank source = 0;
  VertexRank target = 0;
  double weight = 1;
};

// A graph on the vertices 0 to vertex_count - 1.
Graph GraphFromEdges(uint32_t vertex_count, const std::vector<Edge>& edges);

// Each vertex's in-edges, by ascending source.
Csr Transpose(const Csr& edges);

// Each vertex's in-edges and out-edges together, by ascending neighbour and then in that order. A self-loop is both.
Csr BothDirections(const Csr& out_edges);

// An edge that has fewer reverses than copies, whatever their weights.
std::optional<Edge> FindOneWayEdge(const Csr& out_edges);

// SHA-256 of the ids, edges and weights: equal for the same graph in any format or edge order.
std::string Checksum(const Graph& graph);

}  // namespace edgemill::graphs
