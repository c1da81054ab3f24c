// Betweenness centrality from a set of sources (Brandes, 2001). For each source, count the shortest paths level by
// level outwards, then pass each vertex's dependency back towards the source.
#include <edgemill/dsl.h>

using namespace edgemill;

using Depth = UInt<32>;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto waiting = graph.RequiredSourceSet("sources");  // How many searches have yet to start from a vertex.
  auto centrality = graph.Property<Float32>("centrality");
  auto depth = graph.Property<Depth>("depth");
  auto paths = graph.Property<Float32>("paths");
  auto credit = graph.Property<Float32>("credit");  // What each path to a vertex earns the vertex before it.
  program.Output(centrality);

  auto searches = SumOf<UInt<32>>();
  Foreach(ActiveVertex(graph), [&](VertexIndex i) { Reduce(Cast<UInt<32>>(waiting[GetVertex(i)]), searches); });

  Repeat(searches, [&] {
    auto source = MinOf<Vertex>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      If(waiting[v] > 0, [&] { Reduce(v, source); });
    });
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      If(v == source, [&] { UpdateVertex(waiting[v], waiting[v] - 1); });
      UpdateVertex(depth[v], Select(v == source, 0, Infinity));
      UpdateVertex(paths[v], Select(v == source, 1, 0));
    });

    Variable<Depth> deepest;
    RepeatUntilStable(depth, [&](Depth level) {
      deepest = level;
      auto overflowed = OrOf<Bool>();
      Foreach(ActiveVertex(graph), [&](VertexIndex i) {
        Vertex v = GetVertex(i);
        auto reached = OrOf<Bool>();
        auto arriving = SumOf<Float32>();
        Foreach(GetOffset(v), [&](EdgeIndex j) {
          Vertex u = GetNeighbor(GetEdge(j));
          Reduce(depth[u] == level, reached);
          If(depth[u] == level, [&] { Reduce(paths[u], arriving); });
        });
        If(reached && depth[v] == Infinity, [&] {
          UpdateVertex(depth[v], level + 1);
          UpdateVertex(paths[v], arriving);
          Reduce(arriving == Infinity, overflowed);
        });
      });
      program.FailIf(overflowed,
                     "a vertex has more shortest paths from one source than Float32 can count; give sources nearer "
                     "the middle of the graph, or score a smaller part of it");
    });

    Repeat(deepest, [&](Depth step) {
      Depth level = deepest - step;
      Depth next_level = level + 1;
      Foreach(ActiveVertex(graph), [&](VertexIndex i) {
        Vertex v = GetVertex(i);
        auto earned = SumOf<Float32>();
        Foreach(GetOffset(v, OutEdges), [&](EdgeIndex j) {
          Vertex w = GetNeighbor(GetEdge(j));
          If(depth[w] == next_level, [&] { Reduce(credit[w], earned); });
        });
        If(depth[v] == level, [&] {
          UpdateVertex(centrality[v], centrality[v] + paths[v] * earned);
          UpdateVertex(credit[v], 1 / paths[v] + earned);
        });
      });
    });
  });
}
