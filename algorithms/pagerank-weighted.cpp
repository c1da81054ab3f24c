// PageRank in which a vertex shares its rank among its out-edges in proportion to their weights.
#include <edgemill/short.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto damping = program.Parameter<Float32>("damping", 0.85, {0, 1});
  auto iterations = program.Parameter<UInt<32>>("iterations", 100, {0, Infinity});
  auto tolerance = program.Parameter<Float32>("tolerance", 1e-6, {0, Infinity});
  auto weight = graph.NonNegativeWeights<Float32>();
  auto rank = graph.Property<Float32>("rank");
  auto out_weight = graph.Property<Float32>("out_weight");
  auto contribution = graph.Property<Float32>("contribution");
  program.Output(rank);

  Float32 even = 1 / Cast<Float32>(graph.VertexCount());
  Variable<Float32> base;  // What every vertex gets from jumps and from sinks.
  auto set_ranks = [&](auto rank_of) {
    Float32 in_sinks = SumOver(graph, [&](Vertex v) {
      Float32 next = rank_of(v);
      UpdateVertex(rank[v], next);
      UpdateVertex(contribution[v], Select(out_weight[v] > 0, next / out_weight[v], 0));
      return Select(out_weight[v] > 0, 0, next);
    });
    base = (1 - damping + damping * in_sinks) * even;
  };

  Each(graph, [&](Vertex v) {
    UpdateVertex(out_weight[v], SumOver(OutNeighbors(v), [&](Vertex, Edge e) { return weight[e]; }));
  });
  set_ranks([&](Vertex) { return even; });
  Variable<Float32> last_change;
  Bool converged = RepeatUntil(iterations, [&] {
    auto change = SumOf<Float32>();
    set_ranks([&](Vertex v) {
      Float32 incoming = SumOver(InNeighbors(v), [&](Vertex u, Edge e) { return contribution[u] * weight[e]; });
      Float32 next = base + damping * incoming;
      Reduce(Abs(next - rank[v]), change);
      return next;
    });
    last_change = change;
    return change < tolerance;
  });
  Bool fell_short = tolerance > 0 && !converged;
  program.WarnIf(fell_short, "the tolerance was not met; raise iterations");
  // A smaller change may be rounding alone, which no more iterations would end.
  program.FailIf(fell_short && last_change > 1e-6, "the scores have not converged; raise iterations",
                 UnlessSet{"iterations"});
}
