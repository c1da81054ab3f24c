#include <edgemill/short.h>
using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto damping = program.Parameter<Float32>("damping", 0.85, {0, 1});
  auto tolerance = program.Parameter<Float32>("tolerance", 1e-6, {0, Infinity});
  Float32 even = 1 / Cast<Float32>(graph.VertexCount());
  auto rank = graph.Property<Float32>("rank", even);
  RepeatUntil(100, [&] {
    Float32 in_sinks = SumOver(graph, [&](Vertex v) { return Select(OutDegree(v) == 0, rank[v], 0); });
    return tolerance > SumOver(graph, [&](Vertex v) {
             Float32 incoming =
                 SumOver(InNeighbors(v), [&](Vertex u) { return rank[u] / Cast<Float32>(OutDegree(u)); });
             Float32 next = (1 - damping + damping * in_sinks) * even + damping * incoming;
             UpdateVertex(rank[v], next);
             return Abs(next - rank[v]);
           });
  });
}
