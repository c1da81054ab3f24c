// PageRank that divides at every edge, which hoisting moves to the neighbour.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto iterations = program.Parameter<UInt<32>>("iterations", 100);
  auto enough = program.Parameter<Float32>("tolerance", 1e-6);
  auto damping = program.Parameter<Float32>("damping", 0.85);
  Float32 even = 1 / Cast<Float32>(graph.VertexCount());
  auto rank = graph.Property<Float32>("rank", even);
  auto share = [&](Vertex, Edge, Vertex u) { return rank[u] / Cast<Float32>(OutDegree(u)); };

  RepeatUntil(iterations, [&] {
    auto lost = SumOf<Float32>();
    auto moved = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      Reduce(Select(OutDegree(v) == 0, rank[v], 0), lost);
    });
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto gathered = SumOf<Float32>();
      Foreach(GetOffset(v), [&](EdgeIndex j) {
        Edge e = GetEdge(j);
        Reduce(Process(v, e, GetNeighbor(e), share), gathered);
      });
      Float32 next = (1 - damping) * even + damping * even * lost + damping * gathered;
      Reduce(Abs(next - rank[v]), moved);
      UpdateVertex(rank[v], next);
    });
    return moved < enough;
  });
}
