// Tallies, common neighbours, computed vertices and edges' properties: what they mean, and what is refused.
#include <doctest/doctest.h>

#include "refusal.h"
#include "rtlgen/design.h"
#include "rtlgen/lowering/too_large.h"
#include "trial.h"

namespace edgemill::test {
namespace {

void Edges(Vertex v, const std::function<void(Edge)>& body, EdgeSet edges = InEdges) {
  Foreach(GetOffset(v, edges), [&](EdgeIndex j) { body(GetEdge(j)); });
}

TEST_CASE("the most frequent term is the smallest of a tie, and leaves out edges under a false If") {
  const Trial trial = Try([](Sketch& s) {
    const auto mode = s.graph.Property<Int<8>>("mode");
    s.Vertices([&](Vertex v) {
      auto commonest = MostFrequentOf<Int<8>>();
      const auto vote = [&](Vertex u) { If(s.x[u] != 1, [&] { Reduce(-Cast<Int<8>>(s.x[u]), commonest); }); };
      Neighbors(v, vote, AllEdges);
      UpdateVertex(mode[v], commonest);
      UpdateVertex(s.x[v], Frequency(commonest));
    });
  });
  CHECK(trial["mode"] == "-2 -2 0 -2");
  CHECK(trial["x"] == "2 1 2 1");
}

TEST_CASE("a vertex with no term has the largest value, no times") {
  const Trial trial = Try([](Sketch& s) {
    s.Vertices([&](Vertex v) {
      auto commonest = MostFrequentOf<UInt<4>>();
      Neighbors(v, [&](Vertex) { Reduce(7, commonest); });
      UpdateVertex(s.x[v], 100 * Frequency(commonest) + Cast<Count>(commonest));
    });
  });
  CHECK(trial["x"] == "107 107 307 15");
}

TEST_CASE("a common neighbour comes with its properties and the weights of its two edges") {
  const Trial trial = Try([](Sketch& s) {
    const auto weight = s.graph.Weights<Count>();
    const auto found = s.graph.EdgeProperty<Count>("found", 0, OutEdges);
    s.Vertices([&](Vertex v) {
      const auto visit = [&](Edge e) {
        auto sum = SumOf<Count>();
        Foreach(CommonNeighbors(e), [&](CommonNeighbor third) {
          Reduce(100 * s.x[third.vertex] + 10 * weight[third.from_vertex] + weight[third.from_neighbor], sum);
        });
        UpdateEdge(found[e], sum);
      };
      Edges(v, visit, OutEdges);
    });
  });
  CHECK(trial["found"] == "223 0 0 0 0");
}

TEST_CASE("an edge's property keeps its value between sweeps, and changes when each ends") {
  const Trial trial = Try([](Sketch& s) {
    const auto weight = s.graph.Weights<Count>();
    const auto grown = s.graph.EdgeProperty<Count>("grown", 1, OutEdges);
    Repeat(2, [&] {
      s.Vertices([&](Vertex v) {
        auto sum = SumOf<Count>();
        const auto visit = [&](Edge e) {
          UpdateEdge(grown[e], grown[e] * weight[e]);
          Reduce(grown[e], sum);
        };
        Edges(v, visit, OutEdges);
        UpdateVertex(s.x[v], sum);
      });
    });
  });
  CHECK(trial["grown"] == "1 4 9 16 25");
  CHECK(trial["x"] == "3 3 4 5");
}

TEST_CASE("a computed vertex is read as the sweep began, and reduced into after its updates") {
  const Trial trial = Try([](Sketch& s) {
    const auto last = s.graph.Property<VertexId>("last");
    const auto seen = s.graph.Property<Count>("seen");
    s.Vertices([&](Vertex v) {
      auto smallest = MinOf<VertexId>();
      Neighbors(v, [&](Vertex u) { Reduce(u, smallest); });
      UpdateVertex(last[v], smallest);
    });
    s.Vertices([&](Vertex v) {
      UpdateVertex(seen[v], s.x[last[v]] + 1);
      UpdateVertex(s.x[v], 100);
      ReduceInto(s.x, last[v], s.x[v] + 1, SumOf<Count>());
    });
  });
  CHECK(trial["seen"] == "3 1 1 1");
  CHECK(trial["x"] == "105 100 101 100");
}

TEST_CASE("an overflow reaches the result of a tally or a lookup, and fails the run only there") {
  const auto tally = [](uint32_t least) {
    return [least](Sketch& s) {
      s.Vertices([&](Vertex v) {
        auto commonest = MostFrequentOf<Count>();
        Neighbors(v, [&](Vertex u) { If(s.x[u] >= least, [&] { Reduce(s.x[u] - 1, commonest); }); });
        UpdateVertex(s.x[v], Frequency(commonest));
      });
    };
  };
  const auto look_up = [](uint32_t least) {
    return [least](Sketch& s) {
      s.Vertices([&](Vertex v) {
        auto sum = SumOf<Count>();
        Neighbors(v, [&](Vertex u) {
          If(s.x[u] >= least, [&] { Reduce(s.x[Select(s.x[u] - 1 > 0, u, VertexId(NoVertex))], sum); });
        });
        UpdateVertex(s.x[v], sum);
      });
    };
  };
  CHECK(Try(tally(1))["x"] == "1 0 1 0");
  CHECK(Try(look_up(1))["x"] == "2 0 3 0");
  for (const std::string& failure : {FailureOf(tally(0)), FailureOf(look_up(0))})
    CheckMessage(failure, "errands_test.cpp:…: a subtraction overflowed UInt<32> on this graph; …");
  CheckMessage(
      FailureOf([](Sketch& s) {
        const auto y = s.graph.Property<Float32>("y", 1e30);
        s.Vertices([&](Vertex v) {
          auto commonest = MostFrequentOf<Float32>();
          Neighbors(v, [&](Vertex u) { Reduce(y[u] * y[u], commonest); });
          UpdateVertex(y[v], commonest);
        });
      }),
      "errands_test.cpp:…: a multiplication overflowed Float32, so y of vertex 0 would read as infinite or NaN; …");
}

TEST_CASE("a tally that is no count of edges") {
  Refused("MostFrequentOf counts the terms of one vertex's edges; declare it in a vertex loop, before its edge loop",
          [](Sketch&) { MostFrequentOf<Count>(); });  // @
  RefusedAtVertex(
      "MostFrequentOf takes one term from each edge, so its one Reduce stands in an edge loop; choose that term with "
      "Select, and leave edges out with If",
      [](Sketch& s, Vertex v) {
        auto commonest = MostFrequentOf<Count>();
        Reduce(s.x[v], commonest);  // @
      });
  RefusedAtVertex("only a MostFrequentOf has a Frequency; pass that reduction itself, and no copy",
                  [](Sketch&, Vertex) { Frequency(SumOf<Count>()); });  // @
}

TEST_CASE("what a loop over common neighbours cannot hold") {
  RefusedAtVertex("loops over common neighbours cannot nest; keep the inner result in an EdgeProperty, and read that",
                  [](Sketch&, Vertex v) {
                    Edges(v, [](Edge e) {
                      Foreach(CommonNeighbors(e), [&](CommonNeighbor) {
                        Foreach(CommonNeighbors(e), [](CommonNeighbor) {});  // @
                      });
                    });
                  });
  RefusedAtVertex(
      "a reduction declared here would start again at every common neighbour; declare it before the loop, and call any "
      "ReduceInto after it",
      [](Sketch& s, Vertex v) {
        Edges(v, [&](Edge e) {
          Foreach(CommonNeighbors(e), [&](CommonNeighbor third) {
            ReduceInto(s.x, third.vertex, 1, SumOf<Count>());  // @
          });
        });
      });
}

TEST_CASE("an edge's property that is misdeclared or walked the wrong way") {
  Refused("an EdgeProperty starts from a constant; set anything else in an edge loop with UpdateEdge",
          [](Sketch& s) { s.graph.EdgeProperty<Count>("y", s.graph.EdgeCount()); });  // @
  Refused("\"source\" names a column of the edges' results; choose another name",
          [](Sketch& s) { s.graph.EdgeProperty<Count>("source"); });  // @
  Refused(
      "this edge is one of InEdges, but \"y\" lies in the order of OutEdges (…); walk OutEdges, or declare it with "
      "InEdges",
      [](Sketch& s) {
        const auto y = s.graph.EdgeProperty<Count>("y", 0, OutEdges);
        s.Vertices([&](Vertex v) { Edges(v, [&](Edge e) { UpdateEdge(y[e], 1); }); });  // @
      });
}

TEST_CASE("what belongs before or after a loop over common neighbours") {
  using Body = std::function<void(Sketch&, Vertex, Edge, const CommonNeighbor&)>;
  const auto in_common = [](const Body& body) {
    return [body](Sketch& s, Vertex v) {
      Edges(v, [&](Edge e) { Foreach(CommonNeighbors(e), [&](CommonNeighbor third) { body(s, v, e, third); }); });
    };
  };
  RefusedAtVertex(
      "this vertex depends on a common neighbour and on more, and cannot be looked up; look up each candidate, and "
      "Select between the values",
      in_common([](Sketch& s, Vertex v, Edge, const CommonNeighbor& third) {
        s.x[Select(s.x[v] > 1, v, third.vertex)];  // @
      }));
  Refused(
      "UpdateEdge cannot be in a loop over common neighbours; Reduce their values, and update the edge after the loop",
      [&](Sketch& s) {
        const auto y = s.graph.EdgeProperty<Count>("y");
        const Body body = [&](Sketch&, Vertex, Edge e, const CommonNeighbor&) { UpdateEdge(y[e], 1); };  // @
        s.Vertices([&](Vertex v) { in_common(body)(s, v); });
      });
  RefusedAtVertex(
      "ReduceInto cannot be in a loop over common neighbours; Reduce their values, and call it after the loop",
      [&](Sketch& s, Vertex v) {
        auto sum = SumOf<Count>();
        in_common([&](Sketch&, Vertex, Edge, const CommonNeighbor& third) {
          ReduceInto(s.x, third.vertex, 1, std::move(sum));  // @
        })(s, v);
      });
  Refused("an edge to a common neighbour has no meaning outside its loop; Reduce what you need of it there",
          [](Sketch& s) {
            const auto y = s.graph.EdgeProperty<Count>("y");
            s.Vertices([&](Vertex v) {
              Edges(v, [&](Edge e) {
                CommonEdge kept{false};
                auto count = SumOf<Count>();
                Foreach(CommonNeighbors(e), [&](CommonNeighbor third) {
                  kept = third.from_vertex;
                  Reduce(1, count);
                });
                y[kept];  // @
              });
            });
          });
}

TEST_CASE("an edge holds only so much") {
  const ir::Program program = RecordSketch([](Sketch& s) {
    const auto y = s.graph.EdgeProperty<Array<UInt<64>, 40>>("y");
    s.program.Output(y);
    s.Vertices([&](Vertex v) { Edges(v, [&](Edge e) { UpdateEdge(y[e], y[e]); }); });
  });
  CheckMessage(ErrorFrom<rtlgen::TooLarge>([&] { rtlgen::CompileDesign(program, {}); }),
               "errands_test.cpp:…: the values on each edge of sketch take … bits, …, and an edge holds …");
}

TEST_CASE("an update that names the wrong thing") {
  RefusedAtVertex("UpdateEdge's first argument must be property[e] of an EdgeProperty, or a field of it",
                  [](Sketch& s, Vertex v) { Edges(v, [&](Edge) { UpdateEdge(s.x[v], 1); }); });  // @
  RefusedAtVertex(
      "UpdateVertex sets a whole property of the swept vertex; for another vertex, write ReduceInto(property, vertex, "
      "value, MinOf<T>()) or the like, and for one element of a Vector, Map over ElementNumbers",
      [](Sketch& s, Vertex v) { UpdateVertex(s.x[Select(s.x[v] > 1, v, VertexId(NoVertex))], 1); });  // @
  RefusedAtVertex("ReduceInto's last argument only names a function; write a new one there, such as MinOf<T>()",
                  [](Sketch& s, Vertex v) {
                    auto least = MinOf<Count>();
                    Neighbors(v, [&](Vertex u) { Reduce(s.x[u], least); });
                    ReduceInto(s.x, v, 1, std::move(least));  // @
                  });
}

}  // namespace
}  // namespace edgemill::test
