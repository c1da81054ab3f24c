// All that an engine must do at once: weights, several reductions with one of the user's, edges in every direction,
// a term that reads its destination, and state that is wider than a word.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto weights = graph.Weights<Float32>();
  auto label = graph.Property<UInt<40>>("label", [](Vertex v) { return Cast<UInt<40>>(OutDegree(v)); });
  auto higher = graph.Property<UInt<16>>("higher");
  auto strength = graph.Property<Float32>("strength");
  program.Output(label);
  program.Output(higher);
  program.Output(strength);

  Repeat(2, [&] {
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto count = SumOf<UInt<16>>();
      auto sum = SumOf<Float32>();
      Foreach(GetOffset(v), [&](EdgeIndex j) {
        Edge e = GetEdge(j);
        If(label[v] < label[GetNeighbor(e)], [&] { Reduce(1, count); });
        Reduce(weights[e], sum);
      });
      UpdateVertex(higher[v], count);
      UpdateVertex(strength[v], sum);
    });
    for (const auto direction : {OutEdges, AllEdges}) {
      Foreach(ActiveVertex(graph), [&](VertexIndex i) {
        Vertex v = GetVertex(i);
        auto mixed = ReductionOf<UInt<40>>(0, [](UInt<40> a, UInt<40> b) { return a ^ b; });
        Foreach(GetOffset(v, direction), [&](EdgeIndex j) { Reduce(label[GetNeighbor(GetEdge(j))], mixed); });
        UpdateVertex(label[v], (mixed << 7) ^ Cast<UInt<40>>(higher[v]));
      });
    }
  });
}
