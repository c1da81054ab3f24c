// A maximal independent set (Luby, 1986): a vertex joins once no undecided neighbour comes before it in a fixed,
// scrambled order, and its neighbours then drop out.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto member = graph.Property<Bool>("member");
  auto undecided = graph.Property<Bool>("undecided", true);
  auto turn = graph.Property<UInt<32>>("turn", [](Vertex v) { return Hash(v); });  // No two are equal.
  program.Output(member);

  RepeatUntilStable(undecided, [&] {
    Foreach(ActiveVertex(graph, undecided), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto first_turn = MinOf<UInt<32>>();
      auto beside_member = OrOf<Bool>();
      Foreach(GetOffset(v, AllEdges), [&](EdgeIndex j) {
        Vertex u = GetNeighbor(GetEdge(j));
        If(undecided[u], [&] { Reduce(turn[u], first_turn); });
        Reduce(member[u], beside_member);
      });
      Bool joins = !beside_member && turn[v] <= first_turn;
      UpdateVertex(member[v], joins);
      UpdateVertex(undecided[v], !joins && !beside_member);
    });
  });
}
