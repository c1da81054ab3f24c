// The Jaccard similarity of each edge's ends: the neighbours that both have, as a share of those that either has.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  graph.RequireUndirected();
  auto neighbors = graph.Property<UInt<32>>("neighbors");
  auto similarity = graph.EdgeProperty<Float32>("similarity", 0, OutEdges);
  program.Output(similarity);

  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto different = SumOf<UInt<32>>();
    Foreach(GetOffset(v, OutEdges), [&](EdgeIndex j) {
      Edge e = GetEdge(j);
      If(GetNeighbor(e) != v && !IsRepeat(e), [&] { Reduce(1, different); });
    });
    UpdateVertex(neighbors[v], different);
  });

  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    Foreach(GetOffset(v, OutEdges), [&](EdgeIndex j) {
      Edge e = GetEdge(j);
      auto shared = SumOf<UInt<32>>();
      Foreach(CommonNeighbors(e), [&](CommonNeighbor) { Reduce(1, shared); });
      UInt<32> either = neighbors[v] + neighbors[GetNeighbor(e)] - shared;
      If(shared > 0, [&] { UpdateEdge(similarity[e], Cast<Float32>(shared) / Cast<Float32>(either)); });
    });
  });
}
