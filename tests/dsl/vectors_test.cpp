// Vectors and matrices: what they mean, and what is refused.
#include "edgemill/vectors.h"

#include <doctest/doctest.h>

#include "refusal.h"
#include "trial.h"

namespace edgemill::test {
namespace {

using Three = Vector<Count, 3>;

// Element k of vertex v is 10 v + k.
Property<Three> Numbered(Sketch& s) {
  return s.graph.Property<Three>("y", [](Vertex v) { return ElementNumbers<3>() + 10 * Cast<Count>(v); });
}

TEST_CASE("a Vector is reduced over neighbours, and changes when the sweep ends") {
  const Trial trial = Try([](Sketch& s) {
    const Property<Three> y = Numbered(s);
    s.Vertices([&](Vertex v) {
      auto sum = SumOf<Three>();
      Neighbors(v, [&](Vertex u) { Reduce(y[u], sum); });
      UpdateVertex(y[v], sum);
      UpdateVertex(s.x[v], y[v][2]);
    });
  });
  CHECK(trial["y"] == "20 0 40 0 21 1 43 0 22 2 46 0");
  CHECK(trial["x"] == "2 12 22 32");
}

TEST_CASE("a Fold takes the elements in order, and a Dot may differ from edge to edge") {
  const Trial trial = Try([](Sketch& s) {
    const Property<Three> y = Numbered(s);
    const auto dots = s.graph.Property<Count>("dots");
    s.Vertices([&](Vertex v) {
      auto sum = SumOf<Count>();
      Neighbors(v, [&](Vertex u) { Reduce(Dot(y[v], y[u]), sum); });
      UpdateVertex(dots[v], sum);
      const auto append = [](Count total, Count element) { return 100 * total + element; };
      UpdateVertex(s.x[v], Fold(Count(1), append, y[v]));
    });
  });
  CHECK(trial["x"] == "1000102 1101112 1202122 1303132");
  CHECK(trial["dots"] == "65 35 2715 0");
}

TEST_CASE("a Matrix has its default entries or the given ones, row by row") {
  const auto describe = [](Sketch& s) {
    const Property<Three> y = Numbered(s);
    const Matrix<Count, 3, 2> matrix(s.program, "m", [](size_t row, size_t column) { return row == column ? 2 : 0; });
    const auto z = s.graph.Property<Vector<Count, 2>>("z");
    s.Vertices([&](Vertex v) { UpdateVertex(z[v], y[v] * matrix); });
  };
  CHECK(Try(describe)["z"] == "0 20 40 60 2 22 42 62");
  CHECK(Try(describe, {.input_values = {{"m", {"0", "1", "0", "0", "1", "1"}}}})["z"] == "2 12 22 32 2 22 42 62");
}

TEST_CASE("a Map may use a Fold, unless the Fold uses the Map's argument") {
  const Trial trial = Try([](Sketch& s) {
    const Property<Three> y = Numbered(s);
    s.Vertices([&](Vertex v) {
      const Three mine = y[v];
      UpdateVertex(y[v], Sqrt(Map([&](Count element) { return element - mine[0]; }, mine) * 8));
    });
  });
  CHECK(trial["y"] == "0 0 0 0 2 2 2 2 4 4 4 4");
  Refused(
      "a Fold, a Dot, an element or a product inside a Map cannot use the Map's arguments, since loops over "
      "elements do not nest; compute it before the Map, or use an Array and C++ loops",
      [](Sketch& s) {
        const Property<Three> y = Numbered(s);
        s.Vertices([&](Vertex v) {
          Map([&](Count element) { return Dot(y[v] * element, y[v]); }, y[v]);  // @
        });
      });
}

TEST_CASE("an overflow in a Fold or a product fails the run only if it is kept") {
  const auto describe = [](uint32_t least) {
    return [least](Sketch& s) {
      const Property<Three> y = Numbered(s);
      const Matrix<Count, 3, 3> ones(s.program, "ones", [](size_t, size_t) { return 1; });
      s.Vertices([&](Vertex v) {
        If(s.x[v] >= least, [&] {
          const Three less = y[v] - 10;
          UpdateVertex(s.x[v], Dot(less, less));
          UpdateVertex(y[v], less * ones);
        });
      });
    };
  };
  CHECK(Try(describe(1))["x"] == "0 5 365 1325");
  CheckMessage(FailureOf(describe(0)), "vectors_test.cpp:…: a subtraction overflowed UInt<32> on this graph; …");
}

TEST_CASE("a Vector where there is no room for one") {
  Refused("an EdgeProperty cannot be a Vector, which only vertices hold; use an Array, or take one element at a time",
          [](Sketch& s) { s.graph.EdgeProperty<Three>("y"); });  // @
  Refused("an Input that is a Vector cannot be updated; declare a Property that starts from it", [](Sketch& s) {
    const auto y = s.graph.Input<Three>("y");
    s.Vertices([&](Vertex v) { UpdateVertex(y[v], y[v] + 1); });  // @
  });
  Refused("RepeatUntilStable cannot watch a Vector; Fold its change to a Bool, Reduce that, and use RepeatUntil",
          [](Sketch& s) { RepeatUntilStable(Numbered(s), [] {}); });  // @
}

TEST_CASE("a Vector's work that an edge or a common neighbour would have to repeat") {
  using Body = std::function<void(const Property<Three>&, Vertex, Vertex)>;
  const auto with_third = [](const Body& body) {
    return [body](Sketch& s) {
      const Property<Three> y = Numbered(s);
      s.Vertices([&](Vertex v) {
        Foreach(GetOffset(v), [&](EdgeIndex j) {
          Foreach(CommonNeighbors(GetEdge(j)), [&](CommonNeighbor third) { body(y, v, third.vertex); });
        });
      });
    };
  };
  Refused("a Fold cannot read a common neighbour; keep its result in a property, and read that",
          with_third([](const Property<Three>& y, Vertex v, Vertex third) { Dot(y[v], y[third]); }));  // @
  Refused(
      "a product with a Matrix cannot differ from edge to edge; multiply at each vertex in an earlier vertex loop, or "
      "multiply the edges' sum",
      [](Sketch& s) {
        const Property<Three> y = Numbered(s);
        const Matrix<Count, 3, 3> mix(s.program, "mix");
        s.Vertices([&](Vertex v) { Neighbors(v, [&](Vertex u) { (y[u] + y[v]) * mix; }); });  // @
      });
  Refused(
      "this Vector is used at a computed vertex, in a loop over common neighbours, or where else only a scalar can go; "
      "Fold it to a scalar, and keep that in a property",
      [](Sketch& s) {
        const Property<Three> y = Numbered(s);
        s.Vertices([&](Vertex v) { UpdateVertex(y[v], y[Select(s.x[v] > 1, v, VertexId(NoVertex))]); });  // @
      });
  Refused("a Matrix has 1 to 4096 rows, and as many columns",
          [](Sketch& s) { Matrix<Count, 5000, 1>(s.program, "tall"); });  // @
}

TEST_CASE("an overflow names the element, the edge or the total that it spoils") {
  const std::string overflowed = "vectors_test.cpp:…: a multiplication overflowed Float32, so ";
  CheckMessage(FailureOf([](Sketch& s) {
                 const auto y = s.graph.Property<Vector<Float32, 2>>("y", [](Vertex v) {
                   return Map([&](Count element) { return Cast<Float32>(element * Cast<Count>(v)) * 1e30; },
                              ElementNumbers<2>());
                 });
                 s.Vertices([&](Vertex v) { UpdateVertex(y[v], y[v] * y[v]); });
               }),
               overflowed + "y.1 of vertex 1 would read as infinite or NaN; …");
  for (const auto& [edges, ends] : {std::pair(InEdges, "2 to 0"), {OutEdges, "0 to 1"}}) {
    CheckMessage(FailureOf([walked = edges](Sketch& s) {
                   const auto y = s.graph.EdgeProperty<Float32>("y", 1e30, walked);
                   s.Vertices([&](Vertex v) {
                     Foreach(GetOffset(v, walked),
                             [&](EdgeIndex j) { UpdateEdge(y[GetEdge(j)], y[GetEdge(j)] * 1e30); });
                   });
                 }),
                 overflowed + "y of the edge from " + ends + " would read as infinite or NaN; …");
  }
  CheckMessage(FailureOf([](Sketch& s) { s.program.Output("z", s.program.Parameter<Float32>("p", 1e30) * 1e30); }),
               overflowed + "z would read as infinite or NaN; …");
}

}  // namespace
}  // namespace edgemill::test
