// A greedy colouring (Jones and Plassmann, 1993): in a fixed, scrambled order, each vertex takes the smallest colour
// that none of its earlier neighbours has.
#include <edgemill/dsl.h>

using namespace edgemill;

using Count = UInt<32>;
using Palette = UInt<32>;  // A bit for each colour of one round.

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto colour = graph.Property<Count>("colour", Infinity);
  auto awaited = graph.Property<Count>("awaited");  // Earlier neighbours that have yet to choose.
  auto taken = graph.Property<Palette>("taken");
  auto choosing = graph.Property<Bool>("choosing");
  auto has_news = graph.Property<Bool>("has_news");  // It has just chosen.
  auto choice = graph.Property<Palette>("choice");   // Zero if every colour of the round was taken.
  program.Output(colour);

  RepeatUntil([&](Count round) {
    Count first_colour = round * Palette::kType.bits;
    Foreach(ActiveVertex(graph, [&](Vertex v) { return colour[v] == Infinity; }), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto earlier = SumOf<Count>();
      Foreach(GetOffset(v, AllEdges), [&](EdgeIndex j) {
        Vertex u = GetNeighbor(GetEdge(j));
        If(colour[u] == Infinity && Hash(u) < Hash(v), [&] { Reduce(1, earlier); });
      });
      UpdateVertex(awaited[v], earlier);
      UpdateVertex(taken[v], 0);
      UpdateVertex(choosing[v], true);
    });

    Variable<Bool> ran_out = false;
    RepeatUntilStable(choosing, [&] {
      auto found_none = OrOf<Bool>();
      Foreach(ActiveVertex(graph), [&](VertexIndex i) {
        Vertex v = GetVertex(i);
        auto chosen = SumOf<Count>();
        auto newly_taken = OrOf<Palette>();
        Foreach(GetOffset(v, AllEdges), [&](EdgeIndex j) {
          Vertex u = GetNeighbor(GetEdge(j));
          If(has_news[u], [&] {
            Reduce(1, chosen);
            Reduce(choice[u], newly_taken);
          });
        });
        Bool chooses = choosing[v] && awaited[v] == chosen;
        Palette all_taken = taken[v] | newly_taken;
        Palette lowest_free = ~all_taken & WrappingAdd(all_taken, 1);
        UpdateVertex(has_news[v], chooses);
        If(choosing[v], [&] {
          UpdateVertex(awaited[v], awaited[v] - chosen);
          UpdateVertex(taken[v], all_taken);
        });
        If(chooses, [&] {
          UpdateVertex(choosing[v], false);
          UpdateVertex(choice[v], lowest_free);
          If(lowest_free != 0, [&] { UpdateVertex(colour[v], first_colour + Cast<Count>(PopCount(lowest_free - 1))); });
          Reduce(lowest_free == 0, found_none);
        });
      });
      ran_out = ran_out || found_none;
    });
    return !ran_out;
  });

  auto colours = MaxOf<Count>();
  Foreach(ActiveVertex(graph), [&](VertexIndex i) { Reduce(colour[GetVertex(i)] + 1, colours); });
  program.Output("colours", colours);
}
