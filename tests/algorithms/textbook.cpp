#include "textbook.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>

namespace edgemill::test::textbook {
namespace {

// MurmurHash3's finaliser.
uint32_t Scrambled(uint32_t value) {
  value = (value ^ value >> 16) * 0x85ebca6b;
  value = (value ^ value >> 13) * 0xc2b2ae35;
  return value ^ value >> 16;
}

// By rising priority and then scrambled id, each vertex takes the smallest colour that no neighbour has yet.
Column GreedyColours(const EdgeList& graph, const Column& priority) {
  std::vector<uint32_t> order(graph.vertices);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t v) { return std::pair(priority[v], Scrambled(v)); });
  Column colour(graph.vertices, -1);
  for (const uint32_t v : order) {
    std::set<double> taken;
    for (const graphs::Edge& edge : graph.edges) {
      if (edge.source == v || edge.target == v) taken.insert({colour[edge.source], colour[edge.target]});
    }
    for (colour[v] = 0; taken.contains(colour[v]);) ++colour[v];
  }
  return colour;
}

Column OutDegrees(const EdgeList& graph) {
  Column degree(graph.vertices);
  for (const graphs::Edge& edge : graph.edges) ++degree[edge.source];
  return degree;
}

// Dijkstra's method: settles the cheapest open vertex, one at a time.
Column Settle(const EdgeList& graph, Column cost, const std::function<double(double, double)>& extend) {
  std::vector<uint32_t> open(graph.vertices);
  std::iota(open.begin(), open.end(), 0);
  while (!open.empty()) {
    const uint32_t cheapest = std::ranges::min(open, {}, [&](uint32_t v) { return cost[v]; });
    std::erase(open, cheapest);
    for (const auto& [from, to, weight] : graph.edges) {
      if (from == cheapest) cost[to] = std::min(cost[to], extend(cost[from], weight));
    }
  }
  return cost;
}

struct ShortestPaths {
  Column depth;
  Column count;
};

ShortestPaths CountPaths(const EdgeList& graph, uint32_t source) {
  ShortestPaths paths{Column(graph.vertices, INFINITY), Column(graph.vertices)};
  paths.depth[source] = 0;
  paths.count[source] = 1;
  std::vector<uint32_t> queue{source};
  for (size_t head = 0; head < queue.size(); ++head) {
    for (const auto& [from, to, weight] : graph.edges) {
      if (from != queue[head] || paths.depth[to] <= paths.depth[from]) continue;
      if (std::isinf(paths.depth[to])) queue.push_back(to);
      paths.depth[to] = paths.depth[from] + 1;
      paths.count[to] += paths.count[from];
    }
  }
  return paths;
}

Column SummingToOne(Column scores) {
  const double total = std::reduce(scores.begin(), scores.end());
  for (double& score : scores) score = total > 0 ? score / total : 0;
  return scores;
}

}  // namespace

Column Depths(const EdgeList& graph, uint32_t source) { return CountPaths(graph, source).depth; }

Column Parents(const EdgeList& graph, uint32_t source) {
  const Column depth = Depths(graph, source);
  Column parent(graph.vertices, INFINITY);
  parent[source] = source;
  for (const auto& [from, to, weight] : graph.edges) {
    if (depth[from] < depth[to]) parent[to] = std::min<double>(parent[to], from);
  }
  return parent;
}

Column Distances(const EdgeList& graph, uint32_t source) {
  Column start(graph.vertices, INFINITY);
  start[source] = 0;
  return Settle(graph, start, std::plus());
}

Column Widths(const EdgeList& graph, uint32_t source) {
  Column negated(graph.vertices, 0);
  negated[source] = -INFINITY;
  negated = Settle(graph, negated, [](double cost, double weight) { return std::max(cost, -weight); });
  std::ranges::transform(negated, negated.begin(), std::negate());
  return negated;
}

Column Components(const EdgeList& graph) {
  Column label(graph.vertices);
  std::iota(label.begin(), label.end(), 0);
  for (const auto& [from, to, weight] : graph.edges) {
    const auto [kept, merged] = std::minmax({label[from], label[to]});
    std::ranges::replace(label, merged, kept);
  }
  return label;
}

// From the definition: the k-core is what is left when no vertex has fewer than k in-edges.
Column Cores(const EdgeList& graph) {
  Column core(graph.vertices);
  std::vector<graphs::Edge> edges = graph.edges;
  std::erase_if(edges, [](const graphs::Edge& edge) { return edge.source == edge.target; });
  for (int k = 1; !edges.empty(); ++k) {
    Column degree;
    do {
      degree.assign(graph.vertices, 0);
      for (const graphs::Edge& edge : edges) ++degree[edge.target];
    } while (std::erase_if(
                 edges, [&](const auto& edge) { return std::min(degree[edge.source], degree[edge.target]) < k; }) > 0);
    for (const graphs::Edge& edge : edges) core[edge.target] = k;
  }
  return core;
}

Column IndependentSet(const EdgeList& graph) {
  Column degree(graph.vertices);
  for (const graphs::Edge& edge : graph.edges) {
    for (const uint32_t end : {edge.source, edge.target}) degree[end] = std::min(degree[end] + 1, 255.0);
  }
  Column member = GreedyColours(graph, degree);
  for (double& colour : member) colour = colour == 0 ? 1 : 0;
  return member;
}

Column Colours(const EdgeList& graph) { return GreedyColours(graph, Column(graph.vertices)); }

Column Product(const EdgeList& matrix, const Column& x) {
  Column y(matrix.vertices);
  for (const auto& [row, column, entry] : matrix.edges) y[row] += entry * x[column];
  return y;
}

Column PageRank(const EdgeList& graph, const Column& home, double damping, int iterations) {
  const Column degree = OutDegrees(graph);
  Column rank = home;
  for (int i = 0; i < iterations; ++i) {
    Column next(graph.vertices);
    for (const auto& [from, to, weight] : graph.edges) next[to] += damping * rank[from] / degree[from];
    const double jumping = 1 - std::reduce(next.begin(), next.end());
    for (uint32_t v = 0; v < graph.vertices; ++v) rank[v] = next[v] + jumping * home[v];
  }
  return rank;
}

Column ArticleRank(const EdgeList& graph, double damping, int iterations) {
  const Column degree = OutDegrees(graph);
  const double mean = static_cast<double>(graph.edges.size()) / graph.vertices;
  Column rank(graph.vertices, 1 - damping);
  for (int i = 0; i < iterations; ++i) {
    Column next(graph.vertices, 1 - damping);
    for (const auto& [from, to, weight] : graph.edges) next[to] += damping * rank[from] / (degree[from] + mean);
    rank = next;
  }
  return rank;
}

// From the definition: v's share of the shortest paths from each source to each target.
Column Betweenness(const EdgeList& graph, const std::vector<uint32_t>& sources) {
  Column centrality(graph.vertices);
  for (const uint32_t source : sources) {
    const ShortestPaths all = CountPaths(graph, source);
    for (uint32_t v = 0; v < graph.vertices; ++v) {
      if (v == source) continue;
      const ShortestPaths onward = CountPaths(graph, v);
      for (uint32_t target = 0; target < graph.vertices; ++target) {
        if (target == v || all.count[target] == 0 || all.depth[v] + onward.depth[target] != all.depth[target]) continue;
        centrality[v] += all.count[v] * onward.count[target] / all.count[target];
      }
    }
  }
  return centrality;
}

HitsScores Hits(const EdgeList& graph, int iterations) {
  HitsScores scores{Column(graph.vertices), Column(graph.vertices, 1)};
  for (int i = 0; i < iterations; ++i) {
    Column pointed_at(graph.vertices);
    for (const graphs::Edge& edge : graph.edges) pointed_at[edge.target] += scores.hub[edge.source];
    Column pointing(graph.vertices);
    for (const graphs::Edge& edge : graph.edges) pointing[edge.source] += pointed_at[edge.target];
    scores = {SummingToOne(pointed_at), SummingToOne(pointing)};
  }
  return scores;
}

Column StrongComponents(const EdgeList& graph) {
  Table depths;
  for (uint32_t v = 0; v < graph.vertices; ++v) depths.push_back(Depths(graph, v));
  Column component(graph.vertices);
  for (uint32_t v = 0; v < graph.vertices; ++v) {
    uint32_t first = 0;
    while (std::isinf(depths[v][first]) || std::isinf(depths[first][v])) ++first;
    component[v] = first;
  }
  return component;
}

Column WeightedPageRank(const EdgeList& graph, double damping, int iterations) {
  Column out_weight(graph.vertices), rank(graph.vertices, 1.0 / graph.vertices);
  for (const auto& [from, to, weight] : graph.edges) out_weight[from] += weight;
  for (int i = 0; i < iterations; ++i) {
    double spread = 1 - damping;
    for (uint32_t v = 0; v < graph.vertices; ++v) spread += out_weight[v] == 0 ? damping * rank[v] : 0;
    Column next(graph.vertices, spread / graph.vertices);
    for (const auto& [from, to, weight] : graph.edges)
      next[to] += weight == 0 ? 0 : damping * rank[from] * weight / out_weight[from];
    rank = next;
  }
  return rank;
}

Column Reach(const EdgeList& graph, double hops) {
  Column sizes;
  for (uint32_t v = 0; v < graph.vertices; ++v)
    sizes.push_back(static_cast<double>(std::ranges::count_if(Depths(graph, v), [&](double d) { return d <= hops; })));
  return sizes;
}

}  // namespace edgemill::test::textbook
