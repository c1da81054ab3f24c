// Single-source shortest paths, by Bellman-Ford relaxation.
#include <edgemill/dsl.h>

using namespace edgemill;
using Length = Float32;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  Vertex source = program.Source("source");
  auto length = graph.NonNegativeWeights<Length>();
  auto distance = graph.Distance<Length>("distance", [&](Vertex v) { return Select(v == source, 0, Infinity); });

  RepeatUntilStable(distance, [&] {
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto shortest = MinOf<Length>();
      Foreach(GetOffset(v), [&](EdgeIndex j) {
        Edge e = GetEdge(j);
        Reduce(distance[GetNeighbor(e)] + length[e], shortest);
      });
      UpdateVertex(distance[v], Min(distance[v], shortest));
    });
  });
}
