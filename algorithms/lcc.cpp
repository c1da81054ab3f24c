// The local clustering coefficient (Watts and Strogatz, 1998), as LDBC Graphalytics defines it: of the edges that could
// run between a vertex's neighbours, the share that do.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto coefficient = graph.Property<Float32>("coefficient");

  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto neighbors = SumOf<UInt<32>>();
    auto links = SumOf<UInt<32>>();
    Foreach(GetOffset(v, AllEdges), [&](EdgeIndex j) {
      Edge e = GetEdge(j);
      If(GetNeighbor(e) != v && !IsRepeat(e), [&] {
        Reduce(1, neighbors);
        Foreach(CommonNeighbors(e, OutEdges), [&](CommonNeighbor) { Reduce(1, links); });
      });
    });
    Float32 count = Cast<Float32>(neighbors);
    If(neighbors > 1, [&] { UpdateVertex(coefficient[v], Cast<Float32>(links) / (count * (count - 1))); });
  });
}
