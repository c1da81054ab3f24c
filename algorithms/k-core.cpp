// Core numbers, by peeling: remove every vertex with at most k edges to those that remain, then raise k.
#include <edgemill/dsl.h>

using namespace edgemill;

using Count = UInt<32>;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  graph.RequireUndirected();
  auto core = graph.Property<Count>("core");  // While the vertex remains, its edges to the others that do.
  auto remains = graph.Property<Bool>("remains", true);
  auto leaving = graph.Property<Bool>("leaving");  // Removed, but still counted by its neighbours.
  program.Output(core);

  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto degree = SumOf<Count>();
    Foreach(GetOffset(v), [&](EdgeIndex j) { If(GetNeighbor(GetEdge(j)) != v, [&] { Reduce(1, degree); }); });
    UpdateVertex(core[v], degree);
  });

  Variable<Count> k = 0;
  RepeatUntil([&] {
    auto lowest_degree = MinOf<Count>();
    Foreach(ActiveVertex(graph, remains), [&](VertexIndex i) { Reduce(core[GetVertex(i)], lowest_degree); });
    Bool is_empty = lowest_degree == Infinity;
    k = Select(is_empty, k, lowest_degree);
    RepeatUntilStable(remains, [&] {
      Foreach(ActiveVertex(graph), [&](VertexIndex i) {
        Vertex v = GetVertex(i);
        auto lost = SumOf<Count>();
        Foreach(GetOffset(v), [&](EdgeIndex j) { If(leaving[GetNeighbor(GetEdge(j))], [&] { Reduce(1, lost); }); });
        UpdateVertex(leaving[v], false);
        If(remains[v], [&] {
          Count degree = core[v] - lost;
          UpdateVertex(core[v], Max(degree, k));
          UpdateVertex(remains[v], degree > k);
          UpdateVertex(leaving[v], degree <= k);
        });
      });
    });
    return is_empty;
  });
  program.Output("degeneracy", k);
}
