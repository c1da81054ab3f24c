// Single-source shortest paths over whole weights. Distances are exact, where sssp's end at 2^24.
#include <edgemill/dsl.h>

using namespace edgemill;

using Length = UInt<64>;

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
        Reduce(SaturatingAdd(distance[GetNeighbor(e)], length[e]), shortest);
      });
      UpdateVertex(distance[v], Min(distance[v], shortest));
    });
  });
}
