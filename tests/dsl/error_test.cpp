// Each mistake is refused with the user's line and a remedy.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdio>

#include "sketch.h"
#include "support/files.h"
#include "support/installation.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

using Description = std::function<void(Sketch&)>;

// The error must cite a line of the description, which starts where this is called.
void Refused(std::initializer_list<std::string_view> parts, const Description& describe,
             dsl::Place place = dsl::Place::current()) {
  constexpr int kLongestDescription = 14;
  const std::string message = ErrorFrom([&] { RecordSketch(describe); });
  INFO("line ", place.line(), ": ", message);
  constexpr std::string_view kFile = "error_test.cpp:";
  CHECK(message.starts_with(kFile));
  CHECK(std::abs(std::atoi(message.c_str() + kFile.size()) - static_cast<int>(place.line())) <= kLongestDescription);
  for (const std::string_view part : parts) CHECK_CONTAINS(message, part);
}

void RefusedAtVertex(std::initializer_list<std::string_view> parts, const std::function<void(Sketch&, Vertex)>& body,
                     dsl::Place place = dsl::Place::current()) {
  Refused(
      parts, [&](Sketch& s) { s.Vertices([&](Vertex v) { body(s, v); }, place); }, place);
}

TEST_CASE("an error gives the line, the cause and the remedy") {
  const int line = __LINE__ + 3;
  const auto describe = [](Sketch& s) {
    const auto damping = s.program.Parameter<Float32>("damping", 0.85);
    s.program.Output("share", damping / s.graph.VertexCount());
  };
  CHECK(ErrorFrom([&] { RecordSketch(describe); }) ==
        fmt::format("error_test.cpp:{}: mixed types: Float32 and UInt<32>; convert the UInt<32> with Cast<Float32>(x)",
                    line));
}

TEST_CASE("mixed types") {
  Refused({"UInt<8> and UInt<32>", "Cast<UInt<32>>"}, [](Sketch& s) { (void)(UInt<8>(1) < s.graph.EdgeCount()); });
  Refused({"UInt<32> where UInt<8> is needed", "Cast<UInt<8>>"},
          [](Sketch& s) { [[maybe_unused]] const UInt<8> narrow = s.graph.EdgeCount(); });
  Refused({"where Bool is needed", "x != 0"}, [](Sketch& s) { If(s.graph.EdgeCount(), [] {}); });
  Refused({"Float32 where UInt<32>"},
          [](Sketch& s) { s.graph.Property<Count>("y", [](Vertex) { return Float32(1); }); });
  RefusedAtVertex({"VertexId where UInt<32>", "Cast<UInt<32>>"}, [](Sketch& s, Vertex v) { UpdateVertex(s.x[v], v); });
}

TEST_CASE("operations that a type does not have") {
  Refused({"Float32 has no %", "Cast"}, [](Sketch&) { Float32(1) % 2; });
  Refused({"Float32 has no SaturatingAdd", "infinity"}, [](Sketch&) { SaturatingAdd(Float32(1), 2); });
  Refused({"Bool has no +", "&&"}, [](Sketch&) { SumOf<Bool>(); });
  Refused({"VertexId has no +", "Cast<UInt<32>>"}, [](Sketch& s) { s.program.Source("source") + 1; });
  Refused({"distance must be a UInt"}, [](Sketch&) { Count(1) << Int<4>(1); });
  Refused({"needs a type"}, [](Sketch&) { 1 << Count(1); });
  Refused({"cannot become a vertex"}, [](Sketch&) { Cast<VertexId>(Count(1)); });
  Refused({"x != 0"}, [](Sketch&) { Cast<Bool>(Count(1)); });
  Refused({"Reinterpret keeps the bits"}, [](Sketch&) { Reinterpret<UInt<8>>(Count(1)); });
  Refused({"index must be a UInt"}, [](Sketch&) { Array<Count, 2>{}[Float32(1)]; });
  Refused({"index 2 is outside", "0 to 1"}, [](Sketch&) { Array<Count, 2>{}[2]; });
}

TEST_CASE("a literal must fit") {
  Refused({"256 does not fit UInt<8>", "0 to 255"}, [](Sketch&) { UInt<8>(1) + 256; });
  Refused({"-1 does not fit UInt<32>"}, [](Sketch&) { (void)(Count(1) == -1); });
  Refused({"0.5 does not fit UInt<32>", "Float32"}, [](Sketch&) { Count(1) * 0.5; });
  Refused({"2 does not fit Fixed<2,2>", "-2 to 1.75"}, [](Sketch&) { Fixed<2, 2>(2); });
  Refused({"round to 0"}, [](Sketch&) { Fixed<2, 2>(0.01); });
  Refused({"1e+300 does not fit Float32"}, [](Sketch&) { Float32(1e300); });
  Refused({"true or false"}, [](Sketch&) { Bool(1); });
  Refused({"write a number"}, [](Sketch&) { Count(true); });
  Refused({"program.Source"}, [](Sketch&) { VertexId(3); });
  Refused({"NoVertex is not a UInt<32>"}, [](Sketch&) { Count(1) + NoVertex; });
}

TEST_CASE("only a vertex's own properties can be written, and only after its edges") {
  RefusedAtVertex({"cannot write its neighbour's property", "pull"},
                  [](Sketch& s, Vertex v) { Neighbors(v, [&](Vertex u) { UpdateVertex(s.x[u], 1); }); });
  RefusedAtVertex({"cannot be in an edge loop", "Reduce"},
                  [](Sketch& s, Vertex v) { Neighbors(v, [&](Vertex u) { UpdateVertex(s.x[v], s.x[u]); }); });
  RefusedAtVertex({"must be property[v]"}, [](Sketch& s, Vertex v) { UpdateVertex(s.x[v] + 1, 1); });
  RefusedAtVertex({"degree cannot be updated"}, [](Sketch&, Vertex v) { UpdateVertex(OutDegree(v), 1); });
  RefusedAtVertex({"discards the update of \"x\""}, [](Sketch& s, Vertex v) {
    UpdateVertex(s.x[v], 1);
    UpdateVertex(s.x[v], 2);
  });
  Refused({"can be read only at", "If(v == wanted"}, [](Sketch& s) { s.x[s.program.Source("source")]; });
}

TEST_CASE("a value cannot escape its loop") {
  RefusedAtVertex({"escapes the edge loop at error_test.cpp:", "Reduce"}, [](Sketch& s, Vertex v) {
    Count sum = 0;
    Neighbors(v, [&](Vertex u) { sum += s.x[u]; });
  });
  RefusedAtVertex({"escapes the edge loop", "Reduce"}, [](Sketch& s, Vertex v) {
    std::vector<Count> seen;
    auto sum = SumOf<Count>();
    Neighbors(v, [&](Vertex u) { Reduce(seen.emplace_back(s.x[u]), sum); });
    UpdateVertex(s.x[v], seen.front());
  });
  Refused({"escapes the loop", "Variable"}, [](Sketch&) {
    Count doubled = 1;
    Repeat(3, [&] { doubled = doubled * 2; });
  });
  RefusedAtVertex({"escapes the If", "Select"}, [](Sketch& s, Vertex v) {
    Count chosen = 0;
    If(s.x[v] > 1, [&] { chosen = 1; });
  });
  Refused({"Variable cannot be assigned in a vertex loop", "Reduce"}, [](Sketch& s) {
    Variable<Count> total;
    s.Vertices([&](Vertex v) { total += s.x[v]; });
  });
}

TEST_CASE("a value cannot escape its program") {
  std::optional<Count> kept;
  RecordSketch([&](Sketch& s) { kept.emplace(s.graph.EdgeCount()); });
  Refused({"another program"}, [&](Sketch&) { *kept + 1; });
  CHECK_CONTAINS(ErrorFrom([&] { *kept + 1; }), "move this into the function Describe");
}

TEST_CASE("a missing update") {
  RefusedAtVertex({"missing an update", "UpdateVertex"}, [](Sketch& s, Vertex v) {
    auto sum = SumOf<Count>();
    Neighbors(v, [&](Vertex u) { Reduce(s.x[u], sum); });
  });
  RefusedAtVertex({"never used", "UpdateVertex"}, [](Sketch& s, Vertex v) {
    auto sum = SumOf<Count>();
    Neighbors(v, [&](Vertex u) { Reduce(s.x[u], sum); });
    UpdateVertex(s.x[v], 1);
  });
  Refused({"waits for \"y\" to be stable", "UpdateVertex(y[v]"}, [](Sketch& s) {
    const auto y = s.graph.Property<Count>("y");
    s.Vertices([&](Vertex v) { UpdateVertex(y[v], 1); });
    RepeatUntilStable(y, [&] { s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], 1); }); });
  });
  RefusedAtVertex({"edge loop has no effect"}, [](Sketch&, Vertex v) { Neighbors(v, [](Vertex) {}); });
  Refused({"never given a term"}, [](Sketch&) { SumOf<Count>(); });
  CHECK_CONTAINS(ErrorFrom([] { dsl::Record("idle", [](Program&) {}); }), "idle: the program has no output");
}

TEST_CASE("loops that cannot be one sweep") {
  RefusedAtVertex({"must go the same way", "split"}, [](Sketch& s, Vertex v) {
    auto sum = SumOf<Count>();
    for (const EdgeSet edges : {InEdges, OutEdges})
      Neighbors(
          v, [&](Vertex u) { Reduce(s.x[u], sum); }, edges);
  });
  RefusedAtVertex({"depends on the result of an earlier one", "split"}, [](Sketch& s, Vertex v) {
    auto most = MaxOf<Count>();
    auto ties = SumOf<Count>();
    Neighbors(v, [&](Vertex u) { Reduce(s.x[u], most); });
    Neighbors(v, [&](Vertex u) { If(s.x[u] == most, [&] { Reduce(1, ties); }); });
  });
  RefusedAtVertex({"cannot nest"}, [](Sketch&, Vertex v) { Neighbors(v, [&](Vertex) { Neighbors(v, {}); }); });
  RefusedAtVertex({"two hops"}, [](Sketch&, Vertex v) { Neighbors(v, [](Vertex u) { GetOffset(u); }); });
  RefusedAtVertex({"a vertex loop cannot be inside the vertex loop"}, [](Sketch& s, Vertex) { s.Vertices({}); });
  RefusedAtVertex({"a Repeat loop cannot be inside the vertex loop"}, [](Sketch&, Vertex) { Repeat(2, [] {}); });
  const std::function<void()> nest = [&] { Repeat(2, nest); };
  Refused({"at most 64 deep"}, [&](Sketch&) { nest(); });
}

TEST_CASE("misused reductions") {
  RefusedAtVertex({"both read and fed in the edge loop"}, [](Sketch&, Vertex v) {
    auto sum = SumOf<Count>();
    Neighbors(v, [&](Vertex) { Reduce(sum + 1, sum); });
  });
  Refused({"both read and fed in the vertex loop"}, [](Sketch& s) {
    auto total = SumOf<Count>();
    s.Vertices([&](Vertex v) {
      Reduce(s.x[v], total);
      UpdateVertex(s.x[v], total);
    });
  });
  RefusedAtVertex({"write Reduce(term, reduction)"}, [](Sketch&, Vertex v) {
    auto sum = SumOf<Count>();
    Neighbors(v, [&](Vertex) { sum += 1; });
  });
  RefusedAtVertex({"copy of a reduction", "by reference"}, [](Sketch&, Vertex) {
    const auto sum = SumOf<Count>();
    auto copy = sum;
    Reduce(1, copy);
  });
  RefusedAtVertex({"declare it before the loop"},
                  [](Sketch&, Vertex v) { Neighbors(v, [](Vertex) { SumOf<Count>(); }); });
  Refused({"Reduce belongs in a vertex loop"}, [](Sketch&) {
    auto total = SumOf<Count>();
    Reduce(1, total);
  });
  Refused({"only its two arguments"},
          [](Sketch& s) { ReductionOf<Count>(0, [&](Count a, Count b) { return Min(a + b, s.graph.EdgeCount()); }); });
  Refused({"identity must be a constant"}, [](Sketch& s) { ReductionOf<Count>(s.graph.EdgeCount(), std::plus()); });
}

TEST_CASE("a reduction's function that breaks a law is refused with a counterexample") {
  Refused({"not commutative"}, [](Sketch&) { ReductionOf<Float32>(0, std::minus()); });
  Refused({"not commutative", "a = {", "break ties"}, [](Sketch&) {
    ReductionOf<Entry>({Infinity, NoVertex}, [](Entry a, Entry b) { return Select(a.key < b.key, a, b); });
  });
  Refused({"not associative"}, [](Sketch&) { ReductionOf<Float32>(0, [](auto a, auto b) { return (a + b) / 2; }); });
  Refused({"not associative"},
          [](Sketch&) { ReductionOf<Fixed<8, 8>>(0, [](auto a, auto b) { return (a + b) * 0.5; }); });
  Refused({"not associative"},
          [](Sketch&) { ReductionOf<Int<32>>(0, [](auto a, auto b) { return SaturatingAdd(a, b); }); });
  Refused({"0 is not the identity", ", 0) = 0"}, [](Sketch&) { ReductionOf<Count>(0, std::multiplies()); });
}

TEST_CASE("the counterexample is a true one") {
  const std::string message = ErrorFrom([] { RecordSketch([](Sketch&) { ReductionOf<Int<8>>(0, std::minus()); }); });
  int a = 0, b = 0, forward = 0, backward = 0;
  REQUIRE(std::sscanf(message.substr(message.find("for a")).c_str(),
                      "for a = %d and b = %d, f(a, b) = %d but f(b, a) = %d", &a, &b, &forward, &backward) == 4);
  CHECK(a != b);
  CHECK(forward == a - b);
  CHECK(backward == b - a);
}

template <typename T>
std::string LawError(const T& identity, auto combine) {
  return ErrorFrom([&] {
    RecordSketch([&](Sketch& s) {
      auto all = ReductionOf<T>(identity, combine);
      s.Vertices([&](Vertex) { Reduce(identity, all); });
    });
  });
}

TEST_CASE("lawful functions pass, rounding aside") {
  CHECK(LawError<Float32>(1, std::multiplies()) == "no error");
  CHECK(LawError<Float32>(0, [](auto a, auto b) { return a + b - a * b; }) == "no error");
  CHECK(LawError<Fixed<4, 12>>(1, std::multiplies()) == "no error");
  CHECK(LawError<UInt<3>>(0, [](auto a, auto b) { return SaturatingAdd(a, b); }) == "no error");
  CHECK(LawError<Bool>(false, std::bit_xor()) == "no error");
  using Two = Array<Float32, 2>;
  const auto two_least = [](Two a, Two b) { return Two{Min(a[0], b[0]), Min(Max(a[0], b[0]), Min(a[1], b[1]))}; };
  CHECK(LawError<Two>({Infinity, Infinity}, two_least) == "no error");
}

struct Incomplete {
  Count listed;
  Count forgotten;

  void Fields(FieldList& field) { field("listed", listed); }
};

struct Repeated {
  Count first;
  Count second;

  void Fields(FieldList& field) {
    field("same", first);
    field("same", second);
  }
};

TEST_CASE("misdeclared records") {
  CHECK_CONTAINS(ErrorFrom([] { RecordSketch([](Sketch&) { SumOf<Incomplete>(); }); }), "each of its members once");
  Refused({"two fields named \"same\""}, [](Sketch& s) { s.graph.Property<Repeated>("pair"); });
}

TEST_CASE("misused names") {
  Refused({"already a property named \"x\", from sketch.h:"}, [](Sketch& s) { s.graph.Property<Entry>("x"); });
  Refused({"cannot be empty"}, [](Sketch& s) { s.program.Source(""); });
  Refused({"\"a=b\" cannot be a name"}, [](Sketch& s) { s.program.Parameter<Count>("a=b", 0); });
  Refused({"first column"}, [](Sketch& s) { s.graph.Property<Count>("vertex"); });
  Refused({"already a parameter named \"p\""}, [](Sketch& s) {
    s.program.Source("p");
    s.program.List<Count>("p");
  });
  Refused({"already an output named \"best\""}, [](Sketch& s) {
    s.program.Output("best", Entry{});
    s.program.Output("best", Count(1));
  });
}

TEST_CASE("misplaced and misused declarations") {
  Refused({"property must be declared at the top level"},
          [](Sketch& s) { Repeat(2, [&] { s.graph.Property<Count>("y"); }); });
  Refused({"default must be a constant"}, [](Sketch& s) { s.program.Parameter<Count>("n", s.graph.EdgeCount()); });
  Refused({"default must be a constant"}, [](Sketch& s) { s.graph.Input<Count>("y", s.graph.EdgeCount()); });
  Refused({"before anything runs", "UpdateVertex"},
          [](Sketch& s) { s.graph.Property<Count>("y", Variable<Count>(1)); });
  Refused({"before anything runs"}, [](Sketch& s) {
    s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], 1); });
    s.graph.Property<Count>("y", [&](Vertex v) { return s.x[v]; });
  });
  Refused({"3 defaults but holds 2"}, [](Sketch& s) { s.program.List<Count>("list", {1, 2, 3}, 2); });
  Refused({"capacity must be 1 to 1024"}, [](Sketch& s) { s.program.Sources("sources", 0); });
  Refused({"Distance must be a number"}, [](Sketch& s) { s.graph.Distance<Bool>("far", true); });
  Refused({"weights must be numbers"}, [](Sketch& s) { s.graph.Weights<VertexId>(); });
  Refused({"already declared"}, [](Sketch& s) { s.graph.Weights<Count>(), s.graph.Weights<Float32>(); });
  Refused({"needs a message"}, [](Sketch& s) { s.program.WarnIf(true, ""); });
  RefusedAtVertex({"at least 1, not 0"}, [](Sketch&, Vertex v) { GetOffset(v, {.parallelism = 0}); });
}

TEST_CASE("mistakes that the C++ compiler catches") {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"if (x[v] > 1) {}", "write Select(condition, a, b)"},
      {"while (x[v]) {}", "write Select(condition, a, b)"},
      {"(void)(Float32(1) ? 1 : 2);", "write Select(condition, a, b)"},
      {"x[VertexIndex{}];", "write property[GetVertex(i)]"},
      {"x[v] = 1;", "write UpdateVertex(property[v], value)"},
      {"SumOf<Float32>() = 1;", "write Reduce(term, reduction)"},
      {"auto sum = SumOf<UInt<32>>(); Reduce(sum, x[v]);", "the term comes first"},
      {"(void)!x[v];", "write x == 0"},
      {"UInt<65> wide;", "1 to 64 bits"},
      {"Fixed<0, 8> unsigned_fraction;", "for its sign"},
      {"Slice<32, 0>(x[v]);", "within the value's bits"},
      {"SumOf<std::string>();", "not a hardware type"},
      {"Repeat(2, [] { return true; });", "use RepeatUntil"},
      {"RepeatUntil([] {});", "must return the Bool"}};
  std::string source =
      "#include <edgemill/dsl.h>\nusing namespace edgemill; void F(Property<UInt<32>> x, Vertex v) {\n";
  for (const auto& [code, remedy] : mistakes) source += code + "\n";
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "mine.cpp", source + "}\n");
  const std::string said =
      RunCommand({{"g++", "-std=c++20", "-fsyntax-only", "-I", ThisInstallation().include, "mine.cpp"}, folder.Path()})
          .errors;

  // GCC names the user's line, and then the assertion that it led to.
  for (size_t i = 0; i < mistakes.size(); ++i) {
    INFO(mistakes[i].first);
    const size_t assertion = said.find("static assertion failed", said.find(fmt::format("mine.cpp:{}:", i + 3)));
    REQUIRE_MESSAGE(assertion != std::string::npos, said);
    CHECK_CONTAINS(said.substr(assertion, said.find('\n', assertion) - assertion), mistakes[i].second);
  }
}

}  // namespace
}  // namespace edgemill::test
