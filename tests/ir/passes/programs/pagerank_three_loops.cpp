// PageRank as separate contribution, gather and error loops, which fusion and rotation make one.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  Float32 count = Cast<Float32>(graph.VertexCount());
  auto rank = graph.Property<Float32>("rank", 1 / count);
  auto share = graph.Property<Float32>("share");
  auto next = graph.Property<Float32>("next");
  program.Output(rank);
  auto iterations = program.Parameter<UInt<32>>("iterations", 100);
  auto damping = program.Parameter<Float32>("damping", 0.85);
  auto tolerance = program.Parameter<Float32>("tolerance", 1e-6);

  RepeatUntil(iterations, [&] {
    auto in_sinks = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      UpdateVertex(share[v], rank[v] / Cast<Float32>(OutDegree(v)));
      If(OutDegree(v) == 0, [&] { Reduce(rank[v], in_sinks); });
    });
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto incoming = SumOf<Float32>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(share[GetNeighbor(GetEdge(j))], incoming); });
      UpdateVertex(next[v], (1 - damping) / count + damping * in_sinks / count + damping * incoming);
    });
    auto error = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      Reduce(Abs(next[v] - rank[v]), error);
      UpdateVertex(rank[v], next[v]);
    });
    return error < tolerance;
  });
}
