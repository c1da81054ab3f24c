// PageRank in fixed point. Its sums are exact, so every schedule gives the same bits.
#include <edgemill/dsl.h>

using namespace edgemill;

// The L1 change can reach 2, which takes three integer bits with the sign.
using Rank = Fixed<3, 37>;

// A count does not fit a Rank, so this divides the Rank's bits as an integer.
static Rank Split(Rank whole, UInt<32> parts) {
  using Steps = UInt<Rank::kType.bits>;
  return Reinterpret<Rank>(Reinterpret<Steps>(whole) / Cast<Steps>(parts));
}

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto damping = program.Parameter<Rank>("damping", 0.85, {0, 1});
  auto iterations = program.Parameter<UInt<32>>("iterations", 100, {0, Infinity});
  auto tolerance = program.Parameter<Rank>("tolerance", 1e-6, {0, Infinity});
  auto rank = graph.Property<Rank>("rank");
  auto contribution = graph.Property<Rank>("contribution");
  program.Output(rank);

  Rank even = Split(1, graph.VertexCount());
  Variable<Rank> in_sinks;
  auto set_ranks = [&](auto rank_of) {
    auto stranded = SumOf<Rank>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      Rank next = rank_of(v);
      UpdateVertex(contribution[v], Split(next, OutDegree(v)));
      UpdateVertex(rank[v], next);
      Reduce(Select(OutDegree(v) == 0, next, 0), stranded);
    });
    in_sinks = stranded;
  };

  set_ranks([&](Vertex) { return even; });
  Variable<Rank> last_change;
  Bool converged = RepeatUntil(iterations, [&] {
    Rank base = (1 - damping + damping * in_sinks) * even;
    auto change = SumOf<Rank>();
    set_ranks([&](Vertex v) {
      auto incoming = SumOf<Rank>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(contribution[GetNeighbor(GetEdge(j))], incoming); });
      Rank next = base + damping * incoming;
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
