// Weakly connected components by hooking and pointer jumping, after FastSV (Zhang, Azad and Hu, 2020). Its rounds grow
// with the logarithm of a component's width, where those of wcc grow with the width itself.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto parent = graph.Property<VertexId>("component", [](Vertex v) { return v; });

  RepeatUntilStable(parent, [&] {
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto smallest = MinOf<VertexId>();
      Foreach(GetOffset(v, AllEdges), [&](EdgeIndex j) { Reduce(parent[GetNeighbor(GetEdge(j))], smallest); });
      If(smallest < parent[v], [&] {
        UpdateVertex(parent[v], smallest);
        ReduceInto(parent, parent[v], smallest, MinOf<VertexId>());
      });
    });
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      UpdateVertex(parent[v], parent[parent[v]]);
    });
  });
}
