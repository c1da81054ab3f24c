// PageRank whose jumps, and whose walks that reach a sink, all land on the given sources.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto sources = graph.SourceSet("sources");
  auto damping = program.Parameter<Float32>("damping", 0.85, {0, 1});
  auto iterations = program.Parameter<UInt<32>>("iterations", 100, {0, Infinity});
  auto tolerance = program.Parameter<Float32>("tolerance", 1e-6, {0, Infinity});
  auto rank = graph.Property<Float32>("rank");
  auto contribution = graph.Property<Float32>("contribution");
  auto is_source = graph.Property<Bool>("is_source", [&](Vertex v) { return sources[v] > 0; });
  program.Output(rank);

  auto distinct = SumOf<UInt<32>>();
  Foreach(ActiveVertex(graph), [&](VertexIndex i) { Reduce(Select(is_source[GetVertex(i)], 1, 0), distinct); });
  Float32 even = 1 / Cast<Float32>(distinct);

  Variable<Float32> landing = even;  // What each source gets beside its in-edges' share.
  Variable<Float32> last_change;
  auto set_ranks = [&](auto walked_to) {
    auto in_sinks = SumOf<Float32>();
    auto change = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      Float32 next = Select(is_source[v], landing, 0) + walked_to(v);
      Reduce(Abs(next - rank[v]), change);
      Reduce(Select(OutDegree(v) == 0, next, 0), in_sinks);
      UpdateVertex(rank[v], next);
      UpdateVertex(contribution[v], next / Cast<Float32>(OutDegree(v)));
    });
    landing = (1 - damping + damping * in_sinks) * even;
    last_change = change;
    return change < tolerance;
  };

  set_ranks([](Vertex) { return 0; });
  Bool converged = RepeatUntil(iterations, [&] {
    return set_ranks([&](Vertex v) {
      auto incoming = SumOf<Float32>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(contribution[GetNeighbor(GetEdge(j))], incoming); });
      return damping * incoming;
    });
  });
  Bool fell_short = tolerance > 0 && !converged;
  program.WarnIf(fell_short, "the tolerance was not met; raise iterations");
  // A smaller change may be rounding alone, which no more iterations would end.
  program.FailIf(fell_short && last_change > 1e-6, "the scores have not converged; raise iterations",
                 UnlessSet{"iterations"});
}
