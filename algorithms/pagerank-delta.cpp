// PageRank by differences (McSherry, 2005): a vertex tells its neighbours how its score has changed, once the change is
// large enough to matter. What sinks lose is made up at the end, by scaling.
#include <edgemill/dsl.h>

using namespace edgemill;

// Sums of these are exact, so every schedule makes the same vertices speak.
using Share = Fixed<3, 45>;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto damping = program.Parameter<Float32>("damping", 0.85, {0, 0.99});
  auto iterations = program.Parameter<UInt<32>>("iterations", 5000, {1, Infinity});
  auto tolerance = program.Parameter<Float32>("tolerance", 0.1, {1e-5, 1});
  auto rank = graph.Property<Float32>("rank");
  auto pending = graph.Property<Float32>("pending");  // The change that it has yet to take and tell.
  auto share = graph.Property<Share>("share");        // What it tells each neighbour in this iteration.
  program.Output(rank);

  auto readers = [](Vertex v) { return Cast<Float32>(Max(OutDegree(v), 1)); };
  auto share_of = [&](Vertex v, Float32 change) { return Cast<Share>(damping * change / readers(v)); };

  // The guess is even. Of that, jumps account only for a part.
  Float32 even = 1 / Cast<Float32>(graph.VertexCount());
  Float32 unaccounted = -damping * even;
  auto sinks = SumOf<UInt<32>>();
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    UpdateVertex(rank[v], even);
    UpdateVertex(pending[v], unaccounted);
    UpdateVertex(share[v], share_of(v, even));
    If(OutDegree(v) == 0, [&] { Reduce(1, sinks); });
  });

  // What stays pending is an error of up to 1 / jump times itself, which the scaling magnifies in turn. Telling costs
  // time for each edge, so each edge has its part of what may stay.
  Float32 jump = 1 - damping;
  Float32 likely_total = jump / (jump + damping * even * Cast<Float32>(sinks));
  Float32 worth_an_edge = tolerance * jump * likely_total / Cast<Float32>(Max(graph.EdgeCount(), graph.VertexCount()));

  Bool converged = RepeatUntil(iterations, [&] {
    auto any_spoke = OrOf<Bool>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto incoming = SumOf<Share>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(share[GetNeighbor(GetEdge(j))], incoming); });
      Float32 change = pending[v] + Cast<Float32>(incoming);
      Bool speaks = Abs(change) > worth_an_edge * readers(v);
      If(speaks, [&] { UpdateVertex(rank[v], rank[v] + change); });
      UpdateVertex(pending[v], Select(speaks, 0, change));
      UpdateVertex(share[v], Select(speaks, share_of(v, change), 0));
      Reduce(speaks, any_spoke);
    });
    return !any_spoke;
  });
  program.WarnIf(!converged, "the tolerance was not met; raise iterations");
  program.FailIf(!converged, "the scores have not converged; raise iterations", UnlessSet{"iterations"});

  auto total = SumOf<Float32>();
  auto untold = SumOf<Float32>();
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Reduce(rank[GetVertex(i)], total);
    Reduce(Abs(pending[GetVertex(i)]), untold);
  });
  Float32 scale = 1 / total;
  program.Output("error_bound", 2 * scale * untold / jump);
  Foreach(ActiveVertex(graph), [&](VertexIndex i) { UpdateVertex(rank[GetVertex(i)], scale * rank[GetVertex(i)]); });
}
