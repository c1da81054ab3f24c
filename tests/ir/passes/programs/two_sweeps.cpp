// Two independent sweeps over the same edges, which fusion makes one.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto key = graph.Property<UInt<16>>("key", [](Vertex v) { return Slice<15, 0>(Hash(v)); });
  auto lowest = graph.Property<UInt<16>>("lowest");
  auto total = graph.Property<UInt<48>>("total");
  program.Output(lowest);
  program.Output(total);

  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto least = MinOf<UInt<16>>();
    Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(key[GetNeighbor(GetEdge(j))], least); });
    UpdateVertex(lowest[v], least);
  });
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto sum = SumOf<UInt<48>>();
    Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(Cast<UInt<48>>(key[GetNeighbor(GetEdge(j))]), sum); });
    UpdateVertex(total[v], sum);
  });
}
