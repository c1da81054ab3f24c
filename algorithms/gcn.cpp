// Inference in a graph convolutional network of two layers (Kipf and Welling, 2017). Each layer multiplies a vertex's
// features by its weights, and then averages them with its in-neighbours'.
#include <edgemill/vectors.h>

#include <cmath>

using namespace edgemill;

constexpr size_t kFeatures = 64, kHidden = 16, kClasses = 16;

// So that the program runs before any weights have been trained.
double Untrained(size_t row, size_t column) {
  return std::sin(static_cast<double>(1 + 7 * row + 3 * column * row)) / 4;
}

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto features = graph.Input<Vector<Float32, kFeatures>>("features", 1);
  Matrix<Float32, kFeatures, kHidden> first(program, "weights1", Untrained);
  Matrix<Float32, kHidden, kClasses> second(program, "weights2", Untrained);
  auto scale = graph.Property<Float32>("scale");
  auto hidden = graph.Property<Vector<Float32, kHidden>>("hidden");
  auto scores = graph.Property<Vector<Float32, kClasses>>("scores");
  program.Output(scores);

  // Every vertex counts as its own neighbour too.
  auto gathered = [&]<typename Sent>(const Property<Sent>& sent, Vertex v) {
    auto total = SumOf<Sent>();
    Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(sent[GetNeighbor(GetEdge(j))], total); });
    return (total + sent[v]) * scale[v];
  };

  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    UpdateVertex(scale[v], 1 / Sqrt(Cast<Float32>(InDegree(v)) + 1));
  });
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    UpdateVertex(hidden[v], features[v] * first * scale[v]);
  });
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    UpdateVertex(scores[v], Max(gathered(hidden, v), 0) * second * scale[v]);
  });
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    UpdateVertex(scores[v], gathered(scores, v));
  });
}
