// Sums floats over edges and over vertices. Its loop reads ahead for a third trip, which the last sweep must drop.
#include <edgemill/short.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto score = graph.Property<Float32>("score", 1);
  Variable<Float32> total = 1;

  Repeat(2, [&] {
    Float32 share = 1 / total;
    total = SumOver(graph, [&](Vertex v) {
      Float32 next = share + SumOver(InNeighbors(v), [&](Vertex u) { return score[u]; });
      UpdateVertex(score[v], next);
      return next;
    });
  });
  Each(graph, [&](Vertex v) { UpdateVertex(score[v], SumOver(OutNeighbors(v), [&](Vertex u) { return score[u]; })); });
  program.Output("total", total);
}
