// Hubs and authorities (Kleinberg, 1999): good hubs point to good authorities. Each score sums to 1.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto iterations = program.Parameter<UInt<32>>("iterations", 100, {0, Infinity});
  auto tolerance = program.Parameter<Float32>("tolerance", 1e-6, {0, Infinity});
  auto authority = graph.Property<Float32>("authority");
  auto hub = graph.Property<Float32>("hub", 1);
  auto unscaled = graph.Property<Float32>("unscaled");
  program.Output(authority);
  program.Output(hub);

  auto gather = [&](Property<Float32> score, EdgeSet edges, Property<Float32> from, Reduction<Float32>& change) {
    auto total = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto sum = SumOf<Float32>();
      Foreach(GetOffset(v, edges), [&](EdgeIndex j) { Reduce(from[GetNeighbor(GetEdge(j))], sum); });
      UpdateVertex(unscaled[v], sum);
      Reduce(sum, total);
    });
    Float32 scale = Select(total > 0, 1 / total, 0);
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      Float32 next = unscaled[v] * scale;
      UpdateVertex(score[v], next);
      Reduce(Abs(next - score[v]), change);
    });
  };

  Variable<Float32> last_change;
  Bool converged = RepeatUntil(iterations, [&] {
    auto change = SumOf<Float32>();
    gather(authority, InEdges, hub, change);
    gather(hub, OutEdges, authority, change);
    last_change = change;
    return change < tolerance;
  });
  Bool fell_short = tolerance > 0 && !converged;
  program.WarnIf(fell_short, "the tolerance was not met; raise iterations");
  // A smaller change may be rounding alone, which no more iterations would end.
  program.FailIf(fell_short && last_change > 1e-6, "the scores have not converged; raise iterations",
                 UnlessSet{"iterations"});
}
