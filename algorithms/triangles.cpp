// Counts the triangles at each vertex, and in all, whichever way their edges point.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto triangles = graph.Property<UInt<32>>("triangles");

  auto total = SumOf<UInt<64>>();
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto here = SumOf<UInt<32>>();
    Foreach(GetOffset(v, AllEdges), [&](EdgeIndex j) {
      Edge e = GetEdge(j);
      Vertex u = GetNeighbor(e);
      If(u != v && !IsRepeat(e), [&] {
        // Two of the vertex's edges lie on each of its triangles, and the one to the smaller neighbour counts it.
        Foreach(CommonNeighbors(e), [&](CommonNeighbor third) { If(u < third.vertex, [&] { Reduce(1, here); }); });
      });
    });
    UpdateVertex(triangles[v], here);
    Reduce(Cast<UInt<64>>(here), total);
  });
  program.Output("total", total / 3);
}
