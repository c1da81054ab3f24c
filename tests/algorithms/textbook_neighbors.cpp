// The algorithms that compare or count a vertex's neighbours.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "textbook.h"

namespace edgemill::test::textbook {
namespace {

using Neighbors = std::vector<std::set<uint32_t>>;

Neighbors OtherEnds(const EdgeList& graph) {
  Neighbors neighbors(graph.vertices);
  for (const auto& [from, to, weight] : graph.edges) {
    if (from == to) continue;
    neighbors[from].insert(to);
    neighbors[to].insert(from);
  }
  return neighbors;
}

size_t Shared(const Neighbors& neighbors, uint32_t a, uint32_t b) {
  return std::ranges::count_if(neighbors[a], [&](uint32_t third) { return neighbors[b].contains(third); });
}

std::multiset<std::pair<uint32_t, uint32_t>> SortedEnds(const EdgeList& graph) {
  std::multiset<std::pair<uint32_t, uint32_t>> ends;
  for (const auto& [from, to, weight] : graph.edges) ends.emplace(from, to);
  return ends;
}

}  // namespace

Column Labels(const EdgeList& graph, int iterations) {
  Column label;
  for (uint32_t v = 0; v < graph.vertices; ++v) label.push_back(v);
  for (int i = 0; i < iterations; ++i) {
    std::vector<std::map<double, int>> votes(graph.vertices);
    for (const auto& [from, to, weight] : graph.edges) {
      ++votes[from][label[to]];
      ++votes[to][label[from]];
    }
    for (uint32_t v = 0; v < graph.vertices; ++v) {
      if (!votes[v].empty())
        label[v] = std::ranges::max_element(votes[v], {}, &std::pair<const double, int>::second)->first;
    }
  }
  return label;
}

Column Triangles(const EdgeList& graph) {
  const Neighbors neighbors = OtherEnds(graph);
  Column triangles(graph.vertices);
  for (uint32_t v = 0; v < graph.vertices; ++v) {
    for (const uint32_t u : neighbors[v]) triangles[v] += static_cast<double>(Shared(neighbors, u, v)) / 2;
  }
  return triangles;
}

Column Clustering(const EdgeList& graph) {
  const Neighbors neighbors = OtherEnds(graph);
  const auto ends = SortedEnds(graph);
  Column coefficient(graph.vertices);
  for (uint32_t v = 0; v < graph.vertices; ++v) {
    const auto count = static_cast<double>(neighbors[v].size());
    for (const uint32_t a : neighbors[v]) {
      for (const uint32_t b : neighbors[v])
        coefficient[v] += a != b && ends.contains({a, b}) ? 1 / (count * (count - 1)) : 0;
    }
  }
  return coefficient;
}

Column Jaccard(const EdgeList& graph) {
  const Neighbors neighbors = OtherEnds(graph);
  Column similarity;
  for (const auto& [from, to] : SortedEnds(graph)) {
    std::set<uint32_t> either = neighbors[from];
    either.insert(neighbors[to].begin(), neighbors[to].end());
    similarity.push_back(static_cast<double>(Shared(neighbors, from, to)) /
                         static_cast<double>(std::max<size_t>(1, either.size())));
  }
  return similarity;
}

Column Truss(const EdgeList& graph, size_t k) {
  Neighbors left = OtherEnds(graph);
  for (bool dropped = true; std::exchange(dropped, false);) {
    for (const auto& [from, to, weight] : graph.edges) {
      if (!left[from].contains(to) || Shared(left, from, to) + 2 >= k) continue;
      left[from].erase(to);
      left[to].erase(from);
      dropped = true;
    }
  }
  Column member;
  for (const auto& [from, to] : SortedEnds(graph)) member.push_back(left[from].contains(to) ? 1 : 0);
  return member;
}

}  // namespace edgemill::test::textbook
