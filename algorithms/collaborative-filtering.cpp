// Factorises a matrix of ratings by gradient descent (Koren, Bell and Volinsky, 2009). An edge's weight is a user's
// rating of an item, and the Dot of their factors predicts it.
#include <edgemill/vectors.h>

using namespace edgemill;

constexpr size_t kFactors = 16;
using Factors = Vector<Float32, kFactors>;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto iterations = program.Parameter<UInt<32>>("iterations", 10, {0, Infinity});
  auto rate = program.Parameter<Float32>("rate", 0.05, {0, Infinity});
  auto decay = program.Parameter<Float32>("decay", 0.01, {0, Infinity});
  auto rating = graph.Weights<Float32>();
  auto step = graph.Property<Float32>("step");
  // Small, and different enough that the factors do not all learn the same.
  auto factors = graph.Property<Factors>("factors", [](Vertex v) {
    auto draw = [&](UInt<32> k) {
      return Cast<Float32>(Slice<7, 0>(Hash(Concat(Slice<7, 0>(k), Slice<23, 0>(v))))) / 512;
    };
    return Map(draw, ElementNumbers<kFactors>());
  });
  program.Output(factors);

  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    UpdateVertex(step[v], rate / Cast<Float32>(Max(InDegree(v) + OutDegree(v), 1)));
  });
  Variable<Float32> squared_error;
  Repeat(iterations, [&] {
    auto squares = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto gradient = SumOf<Factors>();
      Foreach(GetOffset(v, AllEdges), [&](EdgeIndex j) {
        Edge e = GetEdge(j);
        Factors theirs = factors[GetNeighbor(e)];
        Float32 error = rating[e] - Dot(factors[v], theirs);
        Reduce(error * theirs, gradient);
        Reduce(error * error, squares);
      });
      UpdateVertex(factors[v], (1 - rate * decay) * factors[v] + step[v] * gradient);
    });
    squared_error = squares;
  });
  // Each edge was seen from both its ends.
  program.Output("rms_error", Sqrt(squared_error / (2 * Cast<Float32>(Max(graph.EdgeCount(), 1)))));
}
