// Breadth-first search, as textbooks and newcomers write it.
#pragma once

#include <edgemill/dsl.h>

#include <functional>
#include <map>
#include <string>

namespace edgemill::test {

class Search {
 public:
  using Depth = UInt<32>;

  explicit Search(Program& into) : program_(into) {}

  void ByLevel() {
    auto depth = Depths();
    RepeatUntilStable(depth, [&](Depth level) {
      Vertices([&](Vertex v) {
        Bool found = Any(v, [&](Vertex u) { return depth[u] == level; });
        If(found && depth[v] == Infinity, [&] { UpdateVertex(depth[v], level + 1); });
      });
    });
  }

  // It never asks whether it has finished.
  void ByEveryLevel() {
    auto depth = Depths();
    Repeat(graph_.VertexCount(), [&](Depth level) {
      Vertices([&](Vertex v) {
        If(Any(v, [&](Vertex u) { return depth[u] == level; }),
           [&] { UpdateVertex(depth[v], Min(depth[v], level + 1)); });
      });
    });
  }

  // The count of vertices stands for unreached.
  void ByADepthBeyondAll() {
    const Depth never = graph_.VertexCount();
    auto depth = graph_.Property<Depth>("depth", [&](Vertex v) { return Select(v == source_, 0, never); });
    RepeatUntilStable(depth, [&](Depth level) {
      Vertices([&](Vertex v) {
        If(Any(v, [&](Vertex u) { return depth[u] == level; }) && depth[v] == never,
           [&] { UpdateVertex(depth[v], level + 1); });
      });
    });
  }

  void ByProduct() {
    auto depth = Depths();
    auto visited = graph_.Property<UInt<32>>("visited", [&](Vertex v) { return Select(v == source_, 1, 0); });
    RepeatUntilStable(depth, [&](Depth level) {
      Vertices([&](Vertex v) {
        auto product = SumOf<UInt<32>>();
        Neighbors(v, [&](Vertex u) { Reduce(visited[u], product); });
        If(product > 0 && visited[v] == 0, [&] {
          UpdateVertex(visited[v], 1);
          UpdateVertex(depth[v], level + 1);
        });
      });
    });
  }

  void ByActiveVertices() {
    auto depth = Depths();
    RepeatUntilStable(depth, [&](Depth level) {
      Foreach(ActiveVertex(graph_, [&](Vertex v) { return depth[v] == Infinity; }), [&](VertexIndex i) {
        Vertex v = GetVertex(i);
        If(Any(v, [&](Vertex u) { return depth[u] <= level; }), [&] { UpdateVertex(depth[v], level + 1); });
      });
    });
  }

  void ByVisitedFlag() {
    auto depth = Depths();
    auto visited = AtSource("visited");
    RepeatUntilStable(visited, [&](Depth level) {
      Vertices([&](Vertex v) {
        If(!visited[v] && Any(v, [&](Vertex u) { return visited[u]; }), [&] {
          UpdateVertex(visited[v], true);
          UpdateVertex(depth[v], level + 1);
        });
      });
    });
  }

  void ByFrontierFlag() {
    auto depth = Depths();
    auto frontier = AtSource("frontier");
    RepeatUntil([&](Depth level) {
      auto grew = OrOf<Bool>();
      Vertices([&](Vertex v) {
        Bool joins = Any(v, [&](Vertex u) { return frontier[u]; }) && depth[v] == Infinity;
        UpdateVertex(frontier[v], joins);
        If(joins, [&] { UpdateVertex(depth[v], level + 1); });
        Reduce(joins, grew);
      });
      return !grew;
    });
  }

  void ByTwoQueues() {
    auto depth = Depths();
    auto visited = AtSource("visited"), current = AtSource("current");
    auto next = graph_.Property<Bool>("next");
    Variable<Depth> level = 0;
    RepeatUntil([&] {
      level += 1;
      Vertices([&](Vertex v) { UpdateVertex(next[v], !visited[v] && Any(v, [&](Vertex u) { return current[u]; })); });
      auto size = SumOf<UInt<32>>();
      Vertices([&](Vertex v) {
        UpdateVertex(current[v], next[v]);
        If(next[v], [&] {
          UpdateVertex(visited[v], true);
          UpdateVertex(depth[v], level);
          Reduce(1, size);
        });
      });
      return size == 0;
    });
  }

  // With -1 for unreached, a loop that sets it, and a product of the matrix and the frontier.
  void ByCounting() {
    auto hops = graph_.Property<Int<32>>("hops");
    auto depth = graph_.Distance<Depth>("depth", 0);
    program_.Output(depth);
    Vertices([&](Vertex v) { UpdateVertex(hops[v], Select(v == source_, 0, -1)); });
    Variable<Int<32>> level = 0;
    RepeatUntilStable(hops, [&] {
      Vertices([&](Vertex v) {
        auto parents = SumOf<UInt<32>>();
        Neighbors(v, [&](Vertex u) { If(hops[u] == level, [&] { Reduce(1, parents); }); });
        If(hops[v] < 0 && parents > 0, [&] { UpdateVertex(hops[v], level + 1); });
      });
      level += 1;
    });
    Vertices([&](Vertex v) { UpdateVertex(depth[v], Select(hops[v] < 0, Infinity, WrappingCast<Depth>(hops[v]))); });
  }

  void ByNearestNeighbor() {
    auto depth = Depths();
    RepeatUntilStable(depth, [&] {
      Vertices([&](Vertex v) {
        auto nearest = MinOf<Depth>();
        Neighbors(v, [&](Vertex u) { Reduce(depth[u], nearest); });
        If(nearest != Infinity && depth[v] == Infinity, [&] { UpdateVertex(depth[v], nearest + 1); });
      });
    });
  }

  void ByRelaxing() {
    auto depth = Depths();
    RepeatUntil([&] {
      auto changed = OrOf<Bool>();
      Vertices([&](Vertex v) {
        auto best = MinOf<Depth>();
        Reduce(depth[v], best);
        Neighbors(v, [&](Vertex u) {
          If(depth[u] != Infinity && depth[u] + 1 < depth[v], [&] { Reduce(depth[u] + 1, best); });
        });
        UpdateVertex(depth[v], best);
        Reduce(best != depth[v], changed);
      });
      return !changed;
    });
  }

  // It never looks at the vertex's own depth.
  void ByBellmansEquation() {
    auto depth = Depths();
    RepeatUntilStable(depth, [&] {
      Vertices([&](Vertex v) {
        auto nearest = MinOf<Depth>();
        Neighbors(v, [&](Vertex u) { Reduce(SaturatingAdd(depth[u], 1), nearest); });
        UpdateVertex(depth[v], Select(v == source_, 0, nearest));
      });
    });
  }

  void ByFloats() {
    auto depth = graph_.Distance<Float32>("depth", [&](Vertex v) { return Select(v == source_, 0, Infinity); });
    RepeatUntilStable(depth, [&] {
      Vertices([&](Vertex v) {
        auto nearest = MinOf<Float32>();
        Neighbors(v, [&](Vertex u) { Reduce(depth[u] + 1, nearest); });
        If(nearest < depth[v], [&] { UpdateVertex(depth[v], nearest); });
      });
    });
  }

 private:
  Property<Depth> Depths() {
    auto depth = graph_.Distance<Depth>("depth", [&](Vertex v) { return Select(v == source_, 0, Infinity); });
    program_.Output(depth);
    return depth;
  }
  Property<Bool> AtSource(const char* name) {
    return graph_.Property<Bool>(name, [&](Vertex v) { return v == source_; });
  }
  void Vertices(const std::function<void(Vertex)>& body) {
    Foreach(ActiveVertex(graph_), [&](VertexIndex i) { body(GetVertex(i)); });
  }
  static void Neighbors(const Vertex& v, const std::function<void(Vertex)>& body) {
    Foreach(GetOffset(v), [&](EdgeIndex j) { body(GetNeighbor(GetEdge(j))); });
  }
  static Bool Any(const Vertex& v, const std::function<Bool(Vertex)>& holds) {
    auto any = OrOf<Bool>();
    Neighbors(v, [&](Vertex u) { Reduce(holds(u), any); });
    return any;
  }

  Program& program_;
  Graph graph_ = ReadGraph(program_);
  Vertex source_ = program_.Source("source");
};

inline std::map<std::string, void (Search::*)()> BfsSpellings() {
  return {{"level", &Search::ByLevel},
          {"every-level", &Search::ByEveryLevel},
          {"beyond-all", &Search::ByADepthBeyondAll},
          {"product", &Search::ByProduct},
          {"active", &Search::ByActiveVertices},
          {"visited", &Search::ByVisitedFlag},
          {"frontier", &Search::ByFrontierFlag},
          {"queues", &Search::ByTwoQueues},
          {"counting", &Search::ByCounting},
          {"nearest", &Search::ByNearestNeighbor},
          {"relaxing", &Search::ByRelaxing},
          {"bellman", &Search::ByBellmansEquation},
          {"floats", &Search::ByFloats}};
}

}  // namespace edgemill::test
