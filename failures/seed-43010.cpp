// --preset narrow --board aws-f1 --tune channels=4 --tune chip_vertices=64 --tune clock_mhz=200 --tune edge_lanes=8
// --tune engine=1 --tune in_place=2 --tune masters=1 --tune memory_latency_ns=320 --tune port_clock_mhz=200 --tune
// push=2 --tune skip_blocks=2 --tune skip_settled=2 --tune tile_vertices=512 --tune vertex_lanes=2 137 vertices, 291
// edges
#include <edgemill/dsl.h>
using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto weights = graph.NonNegativeWeights<UInt<3>>();
  auto source_3_4 = program.Source("source_3_4");
  auto x_3_4 = graph.Property<UInt<32>>("x_3_4", [&](Vertex v) { return UInt<32>{0}; });
  auto f_3_4 = graph.Property<Bool>("f_3_4", [&](Vertex v) { return Bool{false}; });
  RepeatUntilStable({f_3_4, x_3_4}, UInt<32>{300}, [&](UInt<32> trip_3_4) {
    Foreach(NoFuse(ActiveVertex(graph)), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto best_3_4 = ReductionOf<UInt<32>>({}, [](auto a, auto b) { return a ^ b; });
      Foreach(GetOffset(v, OutEdges), [&](EdgeIndex j) {
        Edge e = GetEdge(j);
        Vertex u = GetNeighbor(e);
        Reduce(UInt<32>{0}, best_3_4);
      });
      UpdateVertex(x_3_4[v], UInt<32>{0});
      UpdateVertex(f_3_4[v], (best_3_4 < UInt<32>{2}));
    });
  });
  auto source_4_5 = program.Source("source_4_5");
  auto x_4_5 = graph.Distance<UInt<32>>(
      "x_4_5", [&](Vertex v) { return Select((v == source_4_5), UInt<32>{0}, UInt<32>{Infinity}); });
  RepeatUntilStable({x_4_5}, [&](UInt<32> trip_4_5) {
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto best_4_5 = MinOf<UInt<32>>();
      Foreach(GetOffset(v, InEdges), [&](EdgeIndex j) {
        Edge e = GetEdge(j);
        Vertex u = GetNeighbor(e);
        Reduce(SaturatingAdd(x_4_5[u], Cast<UInt<32>>(weights[e])), best_4_5);
      });
      UpdateVertex(x_4_5[v], Min(x_4_5[v], best_4_5));
    });
  });
}
