// Results that do not fit their type, and programs that fail a run themselves.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "ir/program_json.h"
#include "ir/value_text.h"
#include "tests/common/fixtures.h"
#include "tests/ir/support.h"

namespace edgemill::test {
namespace {

using Byte = UInt<8>;

// The failure of a wrap that is kept, at the line that is marked `place`.
std::string Wrap(const std::string& event, const std::string& forms, const std::string& place = "@") {
  return fmt::format("{}: {} on this graph; use a wider type, or {} if that is what you mean", place, event, forms);
}

const std::string kSum = Wrap("a sum overflowed UInt<8>", "SaturatingAdd or WrappingAdd");

// Where SumOverNeighbors declares its reduction.
std::string SumInHelper() { return PlaceOf(SourceRoot() / "tests/ir/support.h", "SumOf<T>()"); }

// Vertex 0 has an in-edge from each of the others.
graphs::Graph Fan(uint32_t in_edges) {
  std::vector<graphs::Edge> edges;
  for (uint32_t v = 1; v <= in_edges; ++v) edges.push_back({v, 0});
  return graphs::GraphFromEdges(in_edges + 1, edges);
}

// The failure, or else the first output's first value. The program goes through its saved form on the way.
std::string OutcomeOn(const graphs::Graph& graph, const std::function<void(Program&, Graph&)>& describe,
                      const api::Settings& settings = {}) {
  const ir::Program program = ir::ProgramFromJson(ir::ProgramToJson(RecordOnGraph(describe)), "saved");
  const reference::Reference reference = RunReference(program, graph, settings);
  if (reference.failure) return *reference.failure;
  if (reference.results.properties.empty()) {
    const auto [id, bits] = *reference.results.variables.begin();
    return ir::FormatValue(program.variables[id].type, bits);
  }
  const auto& [id, column] = *reference.results.properties.begin();
  return ir::FormatValue(program.properties[id].type, column.front());
}

// One sweep that sets x, which starts at its type's largest value, on a fan of 600 edges.
template <typename T>
std::string Updated(const std::function<T(Vertex, T)>& next) {
  return OutcomeOn(Fan(600), [&](Program&, Graph& graph) {
    auto x = graph.Property<T>("x", Infinity);
    EachVertex(ActiveVertex(graph), [&](Vertex v) { UpdateVertex(x[v], next(v, x[v])); });
  });
}

TEST_CASE("a wrap that is kept fails at its line, and names the explicit forms") {
  CheckMessage(Updated<Byte>([](Vertex, Byte x) { return x + 2; }), kSum);  // @
  CheckMessage(Updated<Byte>([](Vertex, Byte x) { return 3 - x; }),         // @
               Wrap("a subtraction overflowed UInt<8>", "SaturatingSubtract or WrappingSubtract"));
  CheckMessage(Updated<Byte>([](Vertex, Byte x) { return x * 2; }),  // @
               Wrap("a multiplication overflowed UInt<8>", "SaturatingMultiply or WrappingMultiply"));
  CheckMessage(Updated<Byte>([](Vertex, Byte x) { return x << 1; }),  // @
               Wrap("a left shift overflowed UInt<8>", "WrappingShiftLeft"));
  CheckMessage(Updated<Byte>([](Vertex, Byte x) { return -x; }),  // @
               Wrap("a negation overflowed UInt<8>", "WrappingNegate"));
  CheckMessage(Updated<Byte>([](Vertex v, Byte) { return Cast<Byte>(InDegree(v)); }),  // @
               Wrap("a cast overflowed UInt<8>", "SaturatingCast or WrappingCast"));
  CheckMessage(Updated<Int<8>>([](Vertex, Int<8> x) { return Abs(~x); }),  // @
               Wrap("an absolute value overflowed Int<8>", "WrappingAbs"));
  CheckMessage(Updated<Int<8>>([](Vertex, Int<8> x) { return ~x / -1; }),  // @
               Wrap("a division overflowed Int<8>", "WrappingDivide"));
  const auto degree = [](Vertex v) { return Cast<Float32>(InDegree(v)); };
  CheckMessage(Updated<Byte>([&](Vertex v, Byte) { return Cast<Byte>(degree(v)); }),  // @
               Wrap("a cast overflowed UInt<8>", "SaturatingCast or WrappingCast"));
  CHECK(Updated<Byte>([&](Vertex v, Byte) { return SaturatingCast<Byte>(degree(v)); }) == "255");
  using Ratio = Fixed<4, 4>;
  CheckMessage(Updated<Ratio>([](Vertex, Ratio x) { return x * 1.5; }),  // @
               Wrap("a multiplication overflowed Fixed<4,4>", "SaturatingMultiply or WrappingMultiply"));
  CheckMessage(Updated<Byte>([](Vertex, Byte) { return Byte(200) + Byte(100); }), kSum);  // @
}

TEST_CASE("the explicit forms wrap") {
  CHECK(Updated<Byte>([](Vertex, Byte x) { return WrappingAdd(x, 2); }) == "1");
  CHECK(Updated<Byte>([](Vertex, Byte x) { return WrappingSubtract(3, x); }) == "4");
  CHECK(Updated<Byte>([](Vertex, Byte x) { return WrappingMultiply(x, 2); }) == "254");
  CHECK(Updated<Byte>([](Vertex, Byte x) { return WrappingShiftLeft(x, 4); }) == "240");
  CHECK(Updated<Byte>([](Vertex, Byte x) { return WrappingNegate(x); }) == "1");
  CHECK(Updated<Byte>([](Vertex v, Byte) { return WrappingCast<Byte>(InDegree(v)); }) == "88");
  CHECK(Updated<Int<8>>([](Vertex, Int<8> x) { return WrappingAbs(~x); }) == "-128");
  CHECK(Updated<Int<8>>([](Vertex, Int<8> x) { return WrappingDivide(~x, -1); }) == "-128");
  CHECK(Updated<Byte>([](Vertex v, Byte) -> Byte {
          auto count = WrappingSumOf<Byte>();
          EachNeighbor(v, [&](Vertex) { Reduce(1, count); });
          return count;
        }) == "88");
  CheckMessage(Updated<Byte>([](Vertex, Byte x) { return WrappingAdd(x * 2, 1); }),  // @
               Wrap("a multiplication overflowed UInt<8>", "SaturatingMultiply or WrappingMultiply"));
  CheckMessage(ErrorFrom([] { Updated<Float32>([](Vertex, Float32 x) { return WrappingAdd(x, 1); }); }),  // @
               "@: Float32 never wraps; write the plain operation");
}

TEST_CASE("a wrap that is dropped is harmless") {
  CHECK(Updated<Byte>([](Vertex, Byte x) { return Select(x == 255, x, x + 1); }) == "255");
  CHECK(Updated<Byte>([](Vertex, Byte x) { return Select(x < 255 && x + 1 > 7, 1, Byte(2)); }) == "2");
  CHECK(Updated<Byte>([](Vertex, Byte x) { return Select(x + 1 > 7 || x == 255, 1, Byte(2)); }) == "1");
  CheckMessage(Updated<Byte>([](Vertex, Byte x) { return Select(x == 255 && x + 1 > 7, 1, Byte(2)); }), kSum);  // @
  CHECK(OutcomeOn(Fan(3), [](Program&, Graph& graph) {
          auto x = graph.Property<UInt<32>>("x");
          Repeat(3, [&](UInt<32> trip) {
            const UInt<32> before = trip - 1;
            EachVertex(ActiveVertex(graph), [&](Vertex v) { If(trip > 0, [&] { UpdateVertex(x[v], before); }); });
          });
        }) == "1");
}

TEST_CASE("a wrap is kept by a loop's count, an output and a first value, and by the line that made it") {
  const auto count = [](Graph& graph) { return graph.VertexCount() - 5; };  // @count
  for (const auto& keep : std::vector<std::function<void(Program&, Graph&)>>{
           [&](Program& program, Graph& graph) { program.Output("left", count(graph)); },
           [&](Program&, Graph& graph) { graph.Property<UInt<32>>("x", count(graph)); },
           [&](Program&, Graph& graph) {
             auto x = graph.Property<Bool>("x");
             Repeat(count(graph),
                    [&] { EachVertex(ActiveVertex(graph), [&](Vertex v) { UpdateVertex(x[v], true); }); });
           }}) {
    CheckMessage(OutcomeOn(Fan(3), keep),
                 Wrap("a subtraction overflowed UInt<32>", "SaturatingSubtract or WrappingSubtract", "@count"));
  }
  const std::string second = OutcomeOn(Fan(3), [](Program&, Graph& graph) {
    auto x = graph.Property<Byte>("x");
    EachVertex(ActiveVertex(graph), [&](Vertex v) { UpdateVertex(x[v], x[v] + 200); });
    EachVertex(ActiveVertex(graph), [&](Vertex v) { UpdateVertex(x[v], x[v] + 200); });  // @second
  });
  CheckMessage(second, Wrap("a sum overflowed UInt<8>", "SaturatingAdd or WrappingAdd", "@second"));
}

TEST_CASE("a sum fails only if its total does not fit") {
  const auto count = [](Vertex v, Byte) { return SumOverNeighbors<Byte>(v, [](Vertex) { return 1; }); };
  CheckMessage(Updated<Byte>(count), Wrap("a sum overflowed UInt<8>", "WrappingSumOf", SumInHelper()));
  CHECK(Updated<Byte>([](Vertex, Byte x) { return x + 9 - 10; }) == "254");

  // The first 300 neighbours bring 100 each, and the rest take it away.
  const auto swing = [](Vertex u) { return Select(Cast<UInt<32>>(u) <= 300, Int<8>(100), -100); };
  CHECK(Updated<Int<8>>([&](Vertex v, Int<8>) { return SumOverNeighbors<Int<8>>(v, swing); }) == "0");
  const auto in_all = [&](int last_term) {
    return OutcomeOn(Fan(600), [&](Program& program, Graph& graph) {
      auto total = SumOf<Int<8>>();  // @total
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        EachNeighbor(v, [&](Vertex) {
          Reduce(100, total);
          Reduce(100, total);
        });
      });
      Repeat(2, [&] {
        EachVertex(ActiveVertex(graph), [&](Vertex v) { Reduce(Select(InDegree(v) == 0, -100, last_term), total); });
      });
      program.Output("total", total);
    });
  };
  CHECK(in_all(63) == "126");
  CheckMessage(in_all(64), Wrap("a sum overflowed Int<8>", "WrappingSumOf", "@total"));
}

std::string DepthsAlong(uint32_t edges, bool with_shortcuts, std::optional<int> radius = {}) {
  std::vector<graphs::Edge> path;
  for (uint32_t v = 0; v < edges; ++v) path.push_back({v, v + 1, 10});
  // A path that is slower to find, and shorter.
  for (uint32_t v = 0; with_shortcuts && v < 40; ++v)
    path.push_back({v == 0 ? 0 : 50 + v, v == 39 ? edges : 51 + v, 1});
  return OutcomeOn(graphs::GraphFromEdges(100, path), [&](Program& program, Graph& graph) {
    Vertex source = program.Source("source");
    auto length = graph.Weights<Byte>();
    auto depth = graph.Distance<Byte>("depth", [&](Vertex v) { return Select(v == source, 0, Infinity); });
    RepeatUntilStable(depth, [&] {
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        auto nearest = MinOf<Byte>();
        Foreach(GetOffset(v), [&](EdgeIndex j) {
          Reduce(SaturatingAdd(depth[GetNeighbor(GetEdge(j))], length[GetEdge(j)]), nearest);  // @step
        });
        If(nearest < depth[v] && (radius ? nearest <= *radius : Bool(true)), [&] { UpdateVertex(depth[v], nearest); });
      });
    });
  });
}

TEST_CASE("no reached vertex reads as unreached, and no overflow as infinity") {
  CHECK(DepthsAlong(25, false) == "0");
  CheckMessage(DepthsAlong(26, false),
               "@step: a sum overflowed UInt<8>, so depth of vertex 26 would read as unreached; use a wider type");
  CHECK(DepthsAlong(26, true) == "0");
  CHECK(DepthsAlong(26, false, 250) == "0");

  const auto large = [](Vertex v) { return Cast<Float32>(InDegree(v)) * 1e35; };
  CheckMessage(Updated<Float32>([&](Vertex v, Float32) { return large(v) * 10; }),  // @
               "@: a multiplication overflowed Float32, so x of vertex 0 would read as infinite or NaN; scale the "
               "weights or inputs down, or see whether a loop diverges");
  CheckMessage(
      Updated<Float32>([](Vertex v, Float32) { return SumOverNeighbors<Float32>(v, [](Vertex) { return 1e36; }); }),
      SumInHelper() +
          ": a sum overflowed Float32, so x of vertex 0 would read as infinite or NaN; scale the weights or inputs "
          "down, or see whether a loop diverges");
  CheckMessage(Updated<Float32>([&](Vertex v, Float32) { return large(v) / Sqrt(large(v) * large(v)); }),  // @
               "@: a multiplication overflowed Float32 on this graph; scale the weights or inputs down, or see whether "
               "a loop diverges");
  CHECK(Updated<Float32>([&](Vertex v, Float32) { return Min(large(v) * 10, 7); }) == "7");
  CHECK(Updated<Float32>([&](Vertex v, Float32 x) { return x + large(v); }) == "inf");
  CHECK(Updated<Float32>([&](Vertex v, Float32) { return large(v) / 0; }) == "inf");
}

TEST_CASE("whole weights are exact or fail, however the program declares their sums") {
  const auto far_end = [](double first, double second) {
    return OutcomeOn(graphs::GraphFromEdges(3, {{2, 1, first}, {1, 0, second}}), [](Program&, Graph& graph) {
      auto length = graph.Weights<Float32>();  // @length
      auto far =
          graph.Property<Float32>("far", [](Vertex v) { return Select(InDegree(v) == 0, 0, Infinity); });  // @far
      Repeat(2, [&] {
        EachVertex(ActiveVertex(graph), [&](Vertex v) {
          auto least = MinOf<Float32>();
          Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(far[GetNeighbor(GetEdge(j))] + length[GetEdge(j)], least); });
          UpdateVertex(far[v], Min(far[v], least));
        });
      });
    });
  };
  CHECK(far_end(-16000000, 16777216) == "777216");
  CheckMessage(far_end(-16000000, 16777217),
               "@length: Float32 rounds the whole weight 16777217 to 16777216, which spoils far; read the weights as a "
               "64-bit integer, in a copy of the program if it is a shipped one");
  CheckMessage(far_end(16777215, 2),
               "@far: far of vertex 0 is about 16777216, and from 16777216 up Float32 rounds whole numbers; run "
               "sssp-integer, or give a program of your own UInt<64> weights and distances");
  CHECK(far_end(1e30, 0.5) == "1e+30");
}

TEST_CASE("a large output that no weight can reach is not taken for a sum of them") {
  const auto describe = [](Program&, Graph& graph) {
    auto length = graph.Weights<Float32>();
    graph.Property<Float32>("area", 1e9);
    auto next = graph.Distance<Float32>("next", 0);
    EachVertex(ActiveVertex(graph), [&](Vertex v) {
      auto least = MinOf<Float32>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(length[GetEdge(j)] + 1, least); });
      UpdateVertex(next[v], least);
    });
  };
  CHECK(OutcomeOn(Fan(2), describe) == "1000000000");
}

TEST_CASE("FailIf fails the run at its line, unless the user asked for what it reports") {
  const auto describe = [](Program& program, Graph& graph) {
    const UInt<32> least = program.Parameter<UInt<32>>("least", 9);
    program.Output("vertices", graph.VertexCount());
    program.FailIf(graph.VertexCount() < least, "too small; lower least", UnlessSet{"least"});      // @least
    Repeat(3, [&](UInt<32> trip) { If(trip == 1, [&] { program.FailIf(least == 5, "five"); }); });  // @five
  };
  CheckMessage(OutcomeOn(Fan(3), describe), "@least: too small; lower least");
  CHECK(OutcomeOn(Fan(9), describe) == "10");
  CHECK(OutcomeOn(Fan(3), describe, {{{"least", "9"}}}) == "4");
  CheckMessage(OutcomeOn(Fan(3), describe, {{{"least", "5"}}}), "@five: five");
  CheckMessage(ErrorFrom([] { RecordOnGraph([](Program& p, Graph&) { p.FailIf(true, "no", UnlessSet{"n"}); }); }),  // @
               "@: there is no parameter named \"n\"; declare it before this line");
}

}  // namespace
}  // namespace edgemill::test
