#include "shapes.h"

#include <random>

namespace edgemill::test {

EdgeList RandomGraph(uint32_t vertices, int edges, uint32_t seed) {
  std::mt19937 random(seed);
  const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
  EdgeList graph{vertices};
  for (int i = 0; i < edges; ++i) graph.edges.push_back({below(1 + below(vertices)), below(vertices), below(40) / 4.0});
  return graph;
}

EdgeList Path(uint32_t vertices) {
  EdgeList graph{vertices};
  for (uint32_t v = 1; v < vertices; ++v) graph.edges.push_back({v - 1, v, 1.5});
  return graph;
}

EdgeList Ladder(uint32_t vertices) {
  EdgeList ladder = RandomGraph(vertices, 0, 1);
  const auto scrambled = [&](uint32_t v) { return v * 7 % vertices; };
  for (uint32_t v = 0; v < 60; ++v)
    ladder.edges.insert(ladder.edges.end(),
                        {{scrambled(v), scrambled(v + 1), 1}, {scrambled(v), scrambled(v + 2), 2.25}});
  for (const graphs::Edge& edge : RandomGraph(vertices - 100, 3000, 2).edges) {
    ladder.edges.push_back({scrambled(edge.source + 100), scrambled(edge.target + 100), edge.weight});
  }
  for (uint32_t v = 100; v < vertices; v += 9) ladder.edges.push_back({scrambled(20), scrambled(v), 0.5});
  return ladder;
}

EdgeList BothWays(EdgeList graph) {
  for (const auto& [from, to, weight] : std::vector(graph.edges)) graph.edges.push_back({to, from, weight});
  return graph;
}

graphs::Graph Build(const EdgeList& list) { return graphs::GraphFromEdges(list.vertices, list.edges); }

}  // namespace edgemill::test
