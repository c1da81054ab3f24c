// Constant, repeated, unused and needlessly wide arithmetic, which the optimiser removes.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto colour = graph.Property<UInt<32>>("colour", [](Vertex v) { return Reinterpret<UInt<32>>(v) & 7; });
  auto scale = graph.Property<UInt<32>>("scale", 1);
  auto unused = graph.Property<UInt<32>>("unused");
  auto score = graph.Property<UInt<32>>("score");
  program.Output(score);

  Repeat(2, [&] {
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto first = SumOf<UInt<32>>();
      auto second = SumOf<UInt<32>>();
      Foreach(GetOffset(v), [&](EdgeIndex j) {
        Vertex u = GetNeighbor(GetEdge(j));
        Reduce(colour[u] * colour[v] * scale[u], first);
        Reduce(colour[v] * colour[u], second);
      });
      UpdateVertex(score[v], first + second / 10);
      UpdateVertex(unused[v], unused[v] + Sqrt(first));
      UpdateVertex(colour[v], first & 7);
    });
  });
}
