// Shortest paths, with weights so wide that a packet fills a beat, and a term that reads its destination.
#include <edgemill/short.h>

using namespace edgemill;
using Length = Fixed<32, 32>;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  Vertex source = program.Source("source");
  auto length = graph.NonNegativeWeights<Length>();
  auto distance = graph.Distance<Length>("distance", [&](Vertex v) { return Select(v == source, 0, Infinity); });

  RepeatUntilStable(distance, [&] {
    Each(graph, [&](Vertex v) {
      Length shortest = MinOver(InNeighbors(v), [&](Vertex u, Edge e) {
        return Select(distance[u] < distance[v], SaturatingAdd(distance[u], length[e]), Infinity);
      });
      UpdateVertex(distance[v], Min(distance[v], shortest));
    });
  });
}
