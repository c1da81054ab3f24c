// PageRank (Brin and Page, 1998). The rank of sinks is shared among all vertices, as in LDBC Graphalytics.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto damping = program.Parameter<Float32>("damping", 0.85, {0, 1});
  auto iterations = program.Parameter<UInt<32>>("iterations", 100, {0, Infinity});
  auto tolerance = program.Parameter<Float32>("tolerance", 1e-6, {0, Infinity});
  auto rank = graph.Property<Float32>("rank");
  auto contribution = graph.Property<Float32>("contribution");
  program.Output(rank);

  Float32 even = 1 / Cast<Float32>(graph.VertexCount());
  Float32 from_jumps = (1 - damping) * even;
  Float32 sink_share = damping * even;
  Variable<Float32> base;  // What every vertex gets from jumps and from sinks.
  auto set_ranks = [&](auto rank_of) {
    auto in_sinks = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      Float32 next = rank_of(v);
      UpdateVertex(rank[v], next);
      UpdateVertex(contribution[v], next / Cast<Float32>(OutDegree(v)));
      If(OutDegree(v) == 0, [&] { Reduce(next, in_sinks); });
    });
    base = from_jumps + sink_share * in_sinks;
  };

  set_ranks([&](Vertex) { return even; });
  Variable<Float32> last_change;
  Bool converged = RepeatUntil(iterations, [&] {
    auto change = SumOf<Float32>();
    set_ranks([&](Vertex v) {
      auto incoming = SumOf<Float32>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(contribution[GetNeighbor(GetEdge(j))], incoming); });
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
