// The k-truss (Cohen, 2008): the largest subgraph in which every edge lies on k - 2 triangles. Each round drops the
// edges that lie on fewer.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  graph.RequireUndirected();
  auto k = program.Parameter<UInt<32>>("k", 4, {2, Infinity});
  auto member = graph.EdgeProperty<Bool>("member", true, OutEdges);

  RepeatUntil([&] {
    auto dropped = OrOf<Bool>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      Foreach(GetOffset(v, OutEdges), [&](EdgeIndex j) {
        Edge e = GetEdge(j);
        If(member[e], [&] {
          auto triangles = SumOf<UInt<24>>();
          Foreach(CommonNeighbors(e), [&](CommonNeighbor third) {
            If(member[third.from_vertex] && member[third.from_neighbor], [&] { Reduce(1, triangles); });
          });
          If(Cast<UInt<32>>(triangles) < k - 2 || GetNeighbor(e) == v, [&] {
            UpdateEdge(member[e], false);
            Reduce(true, dropped);
          });
        });
      });
    });
    return !dropped;
  });
}
