// The algorithms that keep a vector at each vertex.
#include <algorithm>
#include <cmath>

#include "textbook.h"

namespace edgemill::test::textbook {
namespace {

// D^-1/2 (A + I) D^-1/2 X W, where D counts in-edges.
Table Layer(const EdgeList& graph, const Table& features, const Table& weights) {
  std::vector<graphs::Edge> edges = graph.edges;
  for (uint32_t v = 0; v < graph.vertices; ++v) edges.push_back({v, v});
  Column degree(graph.vertices);
  for (const graphs::Edge& edge : edges) ++degree[edge.target];
  Table layer(weights.size(), Column(graph.vertices));
  for (const auto& [from, to, unused] : edges) {
    for (size_t out = 0; out < weights.size(); ++out) {
      for (size_t in = 0; in < features.size(); ++in)
        layer[out][to] += features[in][from] * weights[out][in] / std::sqrt(degree[from] * degree[to]);
    }
  }
  return layer;
}

}  // namespace

Table Convolve(const EdgeList& graph, const Table& features, const Table& first, const Table& second) {
  Table hidden = Layer(graph, features, first);
  for (Column& column : hidden) {
    for (double& value : column) value = std::max(value, 0.0);
  }
  return Layer(graph, hidden, second);
}

Factorisation Factorise(const EdgeList& graph, Table factors, double rate, double decay, int iterations) {
  Column degree(graph.vertices);
  for (const graphs::Edge& edge : graph.edges) ++degree[edge.source], ++degree[edge.target];
  double squares = 0;
  for (int i = 0; i < iterations; ++i) {
    Table next = factors;
    for (Column& column : next) {
      for (double& value : column) value *= 1 - rate * decay;
    }
    squares = 0;
    for (const auto& [user, item, rating] : graph.edges) {
      double error = rating;
      for (const Column& factor : factors) error -= factor[user] * factor[item];
      squares += error * error;
      for (size_t k = 0; k < factors.size(); ++k) {
        next[k][user] += rate * error * factors[k][item] / degree[user];
        next[k][item] += rate * error * factors[k][user] / degree[item];
      }
    }
    factors = next;
  }
  return {factors, std::sqrt(squares / static_cast<double>(std::max<size_t>(1, graph.edges.size())))};
}

}  // namespace edgemill::test::textbook
