// Every kind of errand, values on edges, and a product with a matrix.
#include <edgemill/short.h>
#include <edgemill/vectors.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto label = graph.Property<UInt<10>>("label", [](Vertex v) { return Slice<9, 0>(Hash(v)); });
  auto frequency = graph.Property<UInt<32>>("frequency");
  auto parent = graph.Property<VertexId>("parent", [](Vertex v) { return v; });
  auto children = graph.Property<UInt<16>>("children");
  auto uncles = graph.Property<UInt<16>>("uncles");
  auto shared = graph.EdgeProperty<UInt<40>>("shared");
  auto pair = graph.Property<Vector<UInt<16>, 2>>("pair");
  Matrix<UInt<16>, 2, 2> mix(program, "mix", [](int row, int column) { return 1 + row + 2 * column; });

  Each(graph, [&](Vertex v) {
    auto commonest = MostFrequentOf<UInt<10>>();
    Each(AllNeighbors(v), [&](Vertex u) { If(u != v, [&] { Reduce(label[u], commonest); }); });
    UpdateVertex(label[v], commonest);
    UpdateVertex(frequency[v], Frequency(commonest));
  });
  Each(graph, [&](Vertex v) {
    Each(InNeighbors(v), [&](Vertex, Edge e) {
      If(!IsRepeat(e), [&] {
        auto total = SumOf<UInt<40>>();
        Foreach(CommonNeighbors(e), [&](CommonNeighbor w) { Reduce(Cast<UInt<40>>(frequency[w.vertex]), total); });
        UpdateEdge(shared[e], total);
      });
    });
  });
  Each(graph, [&](Vertex v) {
    VertexId first = Over(InNeighbors(v), MinOf<VertexId>(), [](Vertex u) { return u; });
    UpdateVertex(parent[v], first);
    ReduceInto(children, first, 1, SumOf<UInt<16>>());
  });
  Each(graph, [&](Vertex v) {
    UpdateVertex(uncles[v], children[parent[v]]);
    UpdateVertex(pair[v], Map([&](UInt<32> k) { return Cast<UInt<16>>(k) + children[v]; }, ElementNumbers<2>()) * mix);
  });
}
