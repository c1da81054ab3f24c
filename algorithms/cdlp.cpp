// Community detection by label propagation (Raghavan, Albert and Kumara, 2007), as LDBC Graphalytics defines it.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto iterations = program.Parameter<UInt<32>>("iterations", 10, {0, Infinity});
  auto label = graph.Property<VertexId>("label", [](Vertex v) { return v; });

  Repeat(iterations, [&] {
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto commonest = MostFrequentOf<VertexId>();
      Foreach(GetOffset(v, AllEdges), [&](EdgeIndex j) { Reduce(label[GetNeighbor(GetEdge(j))], commonest); });
      If(Frequency(commonest) > 0, [&] { UpdateVertex(label[v], commonest); });
    });
  });
}
