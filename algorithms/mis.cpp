// A maximal independent set (Luby, 1986): a vertex joins once no undecided neighbour comes before it in a fixed
// order, and its neighbours then drop out.
#include <edgemill/dsl.h>

using namespace edgemill;

using Turn = UInt<40>;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto member = graph.Property<Bool>("member");
  auto undecided = graph.Property<Bool>("undecided", true);
  // Few edges first, which gives a larger set, and sooner. No two hashes are equal.
  auto turn = graph.Property<Turn>("turn", [](Vertex v) {
    return Concat(SaturatingCast<UInt<8>>(SaturatingAdd(InDegree(v), OutDegree(v))), Hash(v));
  });
  program.Output(member);

  RepeatUntilStable(undecided, [&] {
    Foreach(ActiveVertex(graph, undecided), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto first_turn = MinOf<Turn>();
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
