// Core numbers, by peeling: remove every vertex with at most k edges to those that remain, then raise k.
#include <edgemill/dsl.h>

using namespace edgemill;

using Count = UInt<32>;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  graph.RequireUndirected();
  auto core = graph.Property<Count>("core");
  auto remains = graph.Property<Bool>("remains", true);
  program.Output(core);

  Variable<Count> next_k = 0;
  Variable<Count> k;
  RepeatUntil([&] {
    k = next_k;
    RepeatUntilStable(remains, [&] {
      auto lowest_degree = MinOf<Count>();
      Foreach(ActiveVertex(graph), [&](VertexIndex i) {
        Vertex v = GetVertex(i);
        auto degree = SumOf<Count>();
        Foreach(GetOffset(v), [&](EdgeIndex j) {
          Vertex u = GetNeighbor(GetEdge(j));
          If(remains[u] && u != v, [&] { Reduce(1, degree); });
        });
        If(remains[v], [&] {
          UpdateVertex(core[v], k);
          UpdateVertex(remains[v], degree > k);
          Reduce(degree, lowest_degree);
        });
      });
      next_k = lowest_degree;
    });
    return next_k == Infinity;
  });
  program.Output("degeneracy", k);
}
