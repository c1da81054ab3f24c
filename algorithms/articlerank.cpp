// ArticleRank: like PageRank, but a vertex with few out-edges does not pass on an outsized share along each.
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

  Float32 base = 1 - damping;
  Float32 mean_degree = Cast<Float32>(graph.EdgeCount()) / Cast<Float32>(graph.VertexCount());
  auto set_rank = [&](Vertex v, Float32 next) {
    UpdateVertex(rank[v], next);
    UpdateVertex(contribution[v], next / (Cast<Float32>(OutDegree(v)) + mean_degree));
  };

  Foreach(ActiveVertex(graph), [&](VertexIndex i) { set_rank(GetVertex(i), base); });
  Bool converged = RepeatUntil(iterations, [&] {
    auto largest_change = MaxOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto cited = SumOf<Float32>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(contribution[GetNeighbor(GetEdge(j))], cited); });
      Float32 next = base + damping * cited;
      set_rank(v, next);
      Reduce(Abs(next - rank[v]), largest_change);
    });
    return largest_change < tolerance;
  });
  Bool fell_short = tolerance > 0 && !converged;
  program.WarnIf(fell_short, "the tolerance was not met; raise iterations");
  program.FailIf(fell_short, "the scores have not converged; raise iterations", UnlessSet{"iterations"});
}
