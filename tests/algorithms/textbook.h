// The shipped algorithms in plain C++ and binary64, by other methods where there are any. They share no code with
// Edgemill.
#pragma once

#include <vector>

#include "graphs/graph.h"

namespace edgemill::test::textbook {

using Column = std::vector<double>;

struct EdgeList {
  uint32_t vertices = 0;
  std::vector<graphs::Edge> edges;
};

Column Depths(const EdgeList& graph, uint32_t source);
Column Parents(const EdgeList& graph, uint32_t source);
Column Distances(const EdgeList& graph, uint32_t source);
Column Widths(const EdgeList& graph, uint32_t source);
Column Components(const EdgeList& graph);
Column Cores(const EdgeList& graph);
Column IndependentSet(const EdgeList& graph);
Column Colours(const EdgeList& graph);
Column Product(const EdgeList& matrix, const Column& x);
// `home` is where jumps land, and sums to 1.
Column PageRank(const EdgeList& graph, const Column& home, double damping, int iterations);
Column ArticleRank(const EdgeList& graph, double damping, int iterations);
Column Betweenness(const EdgeList& graph, const std::vector<uint32_t>& sources);

struct HitsScores {
  Column authority;
  Column hub;
};
HitsScores Hits(const EdgeList& graph, int iterations);

Column StrongComponents(const EdgeList& graph);
Column WeightedPageRank(const EdgeList& graph, double damping, int iterations);

Column Labels(const EdgeList& graph, int iterations);
Column Triangles(const EdgeList& graph);
Column Clustering(const EdgeList& graph);
// These two have a value for each edge of an undirected graph, by source and then by target.
Column Jaccard(const EdgeList& graph);
Column Truss(const EdgeList& graph, size_t k);

// By column, which is by element where the rows are vertices.
using Table = std::vector<Column>;
Table Convolve(const EdgeList& graph, const Table& features, const Table& first, const Table& second);
struct Factorisation {
  Table factors;
  double rms_error = 0;
};
Factorisation Factorise(const EdgeList& graph, Table factors, double rate, double decay, int iterations);
// How many vertices each one reaches, itself included.
Column Reach(const EdgeList& graph, double hops);

}  // namespace edgemill::test::textbook
