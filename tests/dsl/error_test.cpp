// Each mistake is refused with the user's line and a remedy.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdio>

#include "refusal.h"
#include "support/files.h"
#include "support/installation.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

using Description = std::function<void(Sketch&)>;

TEST_CASE("an error gives the line, the cause and the remedy") {
  Refused("mixed types: Float32 and UInt<32>; convert the UInt<32> with Cast<Float32>(x)", [](Sketch& s) {
    const auto damping = s.program.Parameter<Float32>("damping", 0.85);
    s.program.Output("share", damping / s.graph.VertexCount());  // @
  });
}

TEST_CASE("mixed types") {
  Refused("mixed types: UInt<8> and UInt<32>; convert the UInt<8> with Cast<UInt<32>>(x)",
          [](Sketch& s) { (void)(UInt<8>(1) < s.graph.EdgeCount()); });  // @
  Refused("mixed types: UInt<32> where UInt<8> is needed; convert the UInt<32> with Cast<UInt<8>>(x)",
          [](Sketch& s) { [[maybe_unused]] const UInt<8> narrow = s.graph.EdgeCount(); });  // @
  Refused("mixed types: UInt<32> where Bool is needed; write a comparison, such as x != 0",
          [](Sketch& s) { If(s.graph.EdgeCount(), [] {}); });  // @
  Refused("mixed types: Float32 where UInt<32> is needed; convert the Float32 with Cast<UInt<32>>(x)",
          [](Sketch& s) { s.graph.Property<Count>("y", [](Vertex) { return Float32(1); }); });  // @
  RefusedAtVertex("mixed types: VertexId where UInt<32> is needed; convert the VertexId with Cast<UInt<32>>(x)",
                  [](Sketch& s, Vertex v) { UpdateVertex(s.x[v], v); });  // @
}

TEST_CASE("a condition on ActiveVertex that is no Bool") {
  Refused("mixed types: UInt<32> where Bool is needed; write a comparison, such as x != 0", [](Sketch& s) {
    Foreach(ActiveVertex(s.graph, [&](Vertex v) { return s.x[v]; }), [](VertexIndex) {});  // @
  });
  Refused("mixed types: UInt<32> where Bool is needed; write a comparison, such as x != 0", [](Sketch& s) {
    Foreach(ActiveVertex(s.graph, s.x), [](VertexIndex) {});  // @
  });
}

TEST_CASE("operations that a type does not have") {
  Refused("Float32 has no %; Cast it to an integer, or take its bits with Reinterpret<UInt<32>>(x)",
          [](Sketch&) { Float32(1) % 2; });  // @
  Refused("Float32 has no SaturatingAdd; plain + - * already stop at infinity",
          [](Sketch&) { SaturatingAdd(Float32(1), 2); });  // @
  Refused("Bool has no +; use && and ||, or make it a number with Cast<UInt<32>>(x)",
          [](Sketch&) { SumOf<Bool>(); });  // @
  Refused("VertexId has no +; take its number with Cast<UInt<32>>(x)",
          [](Sketch& s) { s.program.Source("source") + 1; });  // @
  Refused("a shift's distance must be a UInt, not Int<4>; convert it with Cast<UInt<8>>(x)",
          [](Sketch&) { Count(1) << Int<4>(1); });                                                    // @
  Refused("a shifted literal needs a type, as in UInt<32>(1) << n", [](Sketch&) { 1 << Count(1); });  // @
  Refused(
      "cannot convert UInt<32> to VertexId; a number cannot become a vertex, but Cast<UInt<32>>(v) gives a vertex's "
      "number",
      [](Sketch&) { Cast<VertexId>(Count(1)); });  // @
  Refused("a cast from Float32 never wraps; write SaturatingCast, which clamps",
          [](Sketch&) { WrappingCast<Count>(Float32(1)); });  // @
  Refused("the ends of a range must be constants", [](Sketch& s) {
    const Count most = s.graph.VertexCount();
    s.program.Parameter<Count>("k", 1, {0, most});  // @
  });
  Refused("cannot convert UInt<32> to Bool; write a comparison, such as x != 0",
          [](Sketch&) { Cast<Bool>(Count(1)); });  // @
  Refused("Reinterpret keeps the bits, but UInt<32> has 32 and UInt<8> has 8; use Cast or Slice to change the width",
          [](Sketch&) { Reinterpret<UInt<8>>(Count(1)); });  // @
  Refused("an index must be a UInt, not Float32; convert it with Cast<UInt<32>>(x)",
          [](Sketch&) { Array<Count, 2>{}[Float32(1)]; });                                                    // @
  Refused("index 2 is outside this Array, whose indices are 0 to 1", [](Sketch&) { Array<Count, 2>{}[2]; });  // @
}

TEST_CASE("a literal must fit") {
  Refused("256 does not fit UInt<8>; it holds 0 to 255, so use a wider type", [](Sketch&) { UInt<8>(1) + 256; });  // @
  Refused("-1 does not fit UInt<32>; it holds 0 to 4294967295, so use a wider type",
          [](Sketch&) { (void)(Count(1) == -1); });  // @
  Refused("0.5 does not fit UInt<32>; Cast the other value to Float32 or Fixed first",
          [](Sketch&) { Count(1) * 0.5; });                                                                         // @
  Refused("2 does not fit Fixed<2,2>; it holds -2 to 1.75, so use a wider type", [](Sketch&) { Fixed<2, 2>(2); });  // @
  Refused("0.01 does not fit Fixed<2,2>; it would round to 0, so use more fraction bits",
          [](Sketch&) { Fixed<2, 2>(0.01); });                                                                   // @
  Refused("1e+300 does not fit Float32; write Infinity, or a smaller number", [](Sketch&) { Float32(1e300); });  // @
  Refused("1 does not fit Bool; write true or false", [](Sketch&) { Bool(1); });                                 // @
  Refused("true is not a UInt<32>; write a number", [](Sketch&) { Count(true); });                               // @
  Refused("3 does not fit VertexId; take a vertex from program.Source, or compare numbers with Cast<UInt<32>>(v)",
          [](Sketch&) { VertexId(3); });  // @
  Refused("NoVertex is not a UInt<32>; Infinity is for numbers, and NoVertex for vertices",
          [](Sketch&) { Count(1) + NoVertex; });  // @
}

TEST_CASE("only a vertex's own properties can be written, and only after its edges") {
  RefusedAtVertex(
      "a vertex cannot write its neighbour's property; let the neighbour pull instead: loop over the edges the other "
      "way, Reduce the values, and UpdateVertex(property[v], result)",
      [](Sketch& s, Vertex v) { Neighbors(v, [&](Vertex u) { UpdateVertex(s.x[u], 1); }); });  // @
  RefusedAtVertex(
      "UpdateVertex cannot be in an edge loop, whose edges run side by side; Reduce the edges' values, and update the "
      "vertex after the loop",
      [](Sketch& s, Vertex v) { Neighbors(v, [&](Vertex u) { UpdateVertex(s.x[v], s.x[u]); }); });  // @
  RefusedAtVertex("UpdateVertex's first argument must be property[v], or a field of it",
                  [](Sketch& s, Vertex v) { UpdateVertex(s.x[v] + 1, 1); });  // @
  RefusedAtVertex("a degree cannot be updated; declare a property that starts from it",
                  [](Sketch&, Vertex v) { UpdateVertex(OutDegree(v), 1); });  // @
  RefusedAtVertex("this discards the update of \"x\" at @first; keep one UpdateVertex, or put this one under an If",
                  [](Sketch& s, Vertex v) {
                    UpdateVertex(s.x[v], 1);  // @first
                    UpdateVertex(s.x[v], 2);  // @
                  });
  Refused(
      "only a vertex loop can read a property at a vertex of its choice; read it there, or Reduce it in one under "
      "If(v == wanted, ...)",
      [](Sketch& s) { s.x[s.program.Source("source")]; });  // @
}

TEST_CASE("a value cannot escape its loop") {
  RefusedAtVertex(
      "a value escapes the edge loop at @ through an assignment to something declared outside; carry it out with "
      "Reduce or UpdateVertex",
      [](Sketch& s, Vertex v) {
        Count sum = 0;
        Neighbors(v, [&](Vertex u) { sum += s.x[u]; });  // @
      });
  RefusedAtVertex(
      "a value escapes the edge loop at @loop, outside which it has no meaning; carry it out with Reduce, UpdateVertex "
      "or a Variable declared before it",
      [](Sketch& s, Vertex v) {
        std::vector<Count> seen;
        auto sum = SumOf<Count>();
        Neighbors(v, [&](Vertex u) { Reduce(seen.emplace_back(s.x[u]), sum); });  // @loop
        UpdateVertex(s.x[v], seen.front());                                       // @
      });
  Refused("a value escapes the loop at @ through an assignment to something declared outside; declare it as a Variable",
          [](Sketch&) {
            Count doubled = 1;
            Repeat(3, [&] { doubled = doubled * 2; });  // @
          });
  RefusedAtVertex(
      "a value escapes the If at @ through an assignment to something declared outside; choose it with "
      "Select(condition, a, b)",
      [](Sketch& s, Vertex v) {
        Count chosen = 0;
        If(s.x[v] > 1, [&] { chosen = 1; });  // @
      });
  Refused(
      "a Variable cannot be assigned in a vertex loop, whose vertices run side by side; declare a reduction such as "
      "SumOf or MaxOf before the loop, and Reduce into it",
      [](Sketch& s) {
        Variable<Count> total;
        s.Vertices([&](Vertex v) { total += s.x[v]; });  // @
      });
}

TEST_CASE("a value cannot escape its program") {
  std::optional<Count> kept;
  RecordSketch([&](Sketch& s) { kept.emplace(s.graph.EdgeCount()); });
  Refused("this belongs to another program; declare it again in this one", [&](Sketch&) { *kept + 1; });  // @
  CheckMessage(
      ErrorFrom([&] {
        *kept + 1;  // @
      }),
      "@: hardware values exist only while a program is being described; move this into the function Describe");
}

TEST_CASE("a missing update") {
  Refused(
      "this vertex loop is missing an update, so it has no effect; store a result with UpdateVertex(property[v], "
      "value), or Reduce into a reduction declared before the loop",
      [](Sketch& s) {
        s.Vertices([&](Vertex v) {  // @
          auto sum = SumOf<Count>();
          Neighbors(v, [&](Vertex u) { Reduce(s.x[u], sum); });
        });
      });
  RefusedAtVertex(
      "this reduction's result is never used, so an update is missing; store it with UpdateVertex(property[v], value), "
      "or remove it",
      [](Sketch& s, Vertex v) {
        auto sum = SumOf<Count>();  // @
        Neighbors(v, [&](Vertex u) { Reduce(s.x[u], sum); });
        UpdateVertex(s.x[v], 1);
      });
  Refused(
      "this loop waits for \"y\" to be stable but is missing an update of it; add UpdateVertex(y[v], value) to a "
      "vertex loop inside",
      [](Sketch& s) {
        const auto y = s.graph.Property<Count>("y");
        s.Vertices([&](Vertex v) { UpdateVertex(y[v], 1); });
        RepeatUntilStable(y, [&] { s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], 1); }); });  // @
      });
  RefusedAtVertex("this edge loop has no effect; call Reduce(term, reduction) in it",
                  [](Sketch&, Vertex v) { Neighbors(v, [](Vertex) {}); });  // @
  Refused("this reduction is never given a term; call Reduce(term, reduction), or remove it",
          [](Sketch&) { SumOf<Count>(); });  // @
  CheckMessage(ErrorFrom([] { dsl::Record("idle", [](Program&) {}); }),
               "idle: the program has no output; declare a property with graph.Property, or report a value with "
               "program.Output(name, value)");
}

TEST_CASE("loops that cannot be one sweep") {
  RefusedAtVertex(
      "the edge loops of one vertex loop must go the same way; split the vertex loop in two, or use AllEdges",
      [](Sketch& s, Vertex v) {
        auto sum = SumOf<Count>();
        const auto add = [&](Vertex u) { Reduce(s.x[u], sum); };
        Neighbors(v, add, InEdges);
        Neighbors(v, add, OutEdges);  // @
      });
  RefusedAtVertex(
      "this edge loop depends on the result of an earlier one, but the edge loops of a vertex run as one sweep; split "
      "the vertex loop in two, and pass the first result on in a property",
      [](Sketch& s, Vertex v) {
        auto most = MaxOf<Count>();
        auto ties = SumOf<Count>();
        Neighbors(v, [&](Vertex u) { Reduce(s.x[u], most); });
        Neighbors(v, [&](Vertex u) { If(s.x[u] == most, [&] { Reduce(1, ties); }); });  // @
      });
  RefusedAtVertex(
      "edge loops cannot nest; compute the inner result in an earlier vertex loop, and keep it in a property",
      [](Sketch&, Vertex v) { Neighbors(v, [&](Vertex) { Neighbors(v, {}); }); });  // @
  RefusedAtVertex(
      "only the edges of the vertex from GetVertex can be walked; to look two hops away, keep the first hop's result "
      "in a property, and read it in a second vertex loop",
      [](Sketch&, Vertex v) { Neighbors(v, [](Vertex u) { GetOffset(u); }); });  // @
  Refused("a vertex loop cannot be inside the vertex loop at @loop; move it before or after that", [](Sketch& s) {
    s.Vertices([&](Vertex) {  // @loop
      s.Vertices({});         // @
    });
  });
  Refused("a Repeat loop cannot be inside the vertex loop at @loop; move it before or after that", [](Sketch& s) {
    s.Vertices([&](Vertex) {  // @loop
      Repeat(2, [] {});       // @
    });
  });
  Refused("loops nest at most 64 deep; merge some of them", [](Sketch&) {
    const std::function<void()> nest = [&] { Repeat(2, nest); };  // @
    nest();
  });
}

TEST_CASE("misused reductions") {
  RefusedAtVertex(
      "the reduction declared at @declared is both read and fed in the edge loop at @, and has no value until that "
      "loop ends; read it after the loop, or copy it before",
      [](Sketch&, Vertex v) {
        auto sum = SumOf<Count>();                            // @declared
        Neighbors(v, [&](Vertex) { Reduce(sum + 1, sum); });  // @
      });
  Refused(
      "the reduction declared at @declared is both read and fed in the vertex loop at @loop, and has no value until "
      "that loop ends; read it after the loop, or copy it before",
      [](Sketch& s) {
        auto total = SumOf<Count>();  // @declared
        s.Vertices([&](Vertex v) {    // @loop
          Reduce(s.x[v], total);
          UpdateVertex(s.x[v], total);  // @
        });
      });
  RefusedAtVertex("a reduction cannot be assigned; write Reduce(term, reduction)", [](Sketch&, Vertex v) {
    auto sum = SumOf<Count>();
    Neighbors(v, [&](Vertex) { sum += 1; });  // @
  });
  RefusedAtVertex("this is a copy of a reduction, which takes no terms; pass or capture the reduction by reference",
                  [](Sketch&, Vertex) {
                    const auto sum = SumOf<Count>();
                    auto copy = sum;
                    Reduce(1, copy);  // @
                  });
  RefusedAtVertex("a reduction declared in an edge loop would start again at every edge; declare it before the loop",
                  [](Sketch&, Vertex v) { Neighbors(v, [](Vertex) { SumOf<Count>(); }); });  // @
  Refused("Reduce belongs in a vertex loop: Foreach(ActiveVertex(graph), ...)", [](Sketch&) {
    auto total = SumOf<Count>();
    Reduce(1, total);  // @
  });
  Refused(
      "a reduction's function may use only its two arguments and constants; put anything else in the term that you "
      "give to Reduce",
      [](Sketch& s) {
        ReductionOf<Count>(0, [&](Count a, Count b) { return Min(a + b, s.graph.EdgeCount()); });  // @
      });
  Refused("a reduction's identity must be a constant; write a literal",
          [](Sketch& s) { ReductionOf<Count>(s.graph.EdgeCount(), std::plus()); });  // @
}

TEST_CASE("a reduction's function that breaks a law is refused with a counterexample") {
  Refused(
      "the reduction's function f is not commutative: for a = 4 and b = 0, f(a, b) = 4 but f(b, a) = -4; terms arrive "
      "in any order, so treat both arguments alike, and break ties by a field",
      [](Sketch&) { ReductionOf<Float32>(0, std::minus()); });  // @
  Refused(
      "the reduction's function f is not commutative: for a = {…} and b = {…}, f(a, b) = {…} but f(b, a) = {…}; terms "
      "arrive in any order, so treat both arguments alike, and break ties by a field",
      [](Sketch&) {
        ReductionOf<Entry>({Infinity, NoVertex}, [](Entry a, Entry b) { return Select(a.key < b.key, a, b); });  // @
      });
  Refused(
      "the reduction's function f is not associative: for a = 6, b = 2 and c = 4, f(f(a, b), c) = 4 but f(a, f(b, c)) "
      "= 4.5; terms are grouped freely, so reduce the plain parts, and do the rest afterwards",
      [](Sketch&) { ReductionOf<Float32>(0, [](auto a, auto b) { return (a + b) / 2; }); });  // @
  Refused(
      "the reduction's function f is not associative: for a = 0.75, b = 0.25 and c = 0.5, f(f(a, b), c) = 0.5 but f(a, "
      "f(b, c)) = 0.5625; terms are grouped freely, so reduce the plain parts, and do the rest afterwards",
      [](Sketch&) { ReductionOf<Fixed<8, 8>>(0, [](auto a, auto b) { return (a + b) * 0.5; }); });  // @
  Refused(
      "the reduction's function f is not associative: for a = …, b = … and c = …, f(f(a, b), c) = … but f(a, f(b, c)) "
      "= …; terms are grouped freely, so reduce the plain parts, and do the rest afterwards",
      [](Sketch&) { ReductionOf<Int<32>>(0, [](auto a, auto b) { return SaturatingAdd(a, b); }); });  // @
  Refused(
      "0 is not the identity of the reduction's function f: f(1, 0) = 0; give a value that leaves every other "
      "unchanged",
      [](Sketch&) { ReductionOf<Count>(0, std::multiplies()); });  // @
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

  void Fields(FieldList& field) { field("listed", listed); }  // @incomplete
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
  CheckMessage(
      ErrorFrom([] { RecordSketch([](Sketch&) { SumOf<Incomplete>(); }); }),
      "@incomplete: a record's Fields must list each of its members once, and a record holds only hardware values");
  Refused("this record has two fields named \"same\"; rename one",
          [](Sketch& s) { s.graph.Property<Repeated>("pair"); });  // @
}

TEST_CASE("misused names") {
  const std::string first_x = PlaceOf(SourceRoot() / "tests/dsl/sketch.h", "(\"x\"");
  Refused("there is already a property named \"x\", from " + first_x + "; choose another name",
          [](Sketch& s) { s.graph.Property<Entry>("x"); });                              // @
  Refused("a name cannot be empty; give one", [](Sketch& s) { s.program.Source(""); });  // @
  Refused("\"a=b\" cannot be a name; use only ASCII letters, digits, _ and -",
          [](Sketch& s) { s.program.Parameter<Count>("a=b", 0); });  // @
  Refused("\"vertex\" names the first column of the results; choose another name",
          [](Sketch& s) { s.graph.Property<Count>("vertex"); });  // @
  Refused("there is already a parameter named \"p\", from @first; choose another name", [](Sketch& s) {
    s.program.Source("p");       // @first
    s.program.List<Count>("p");  // @
  });
  Refused("there is already an output named \"best\", from @first; choose another name", [](Sketch& s) {
    s.program.Output("best", Entry{});   // @first
    s.program.Output("best", Count(1));  // @
  });
}

TEST_CASE("misplaced and misused declarations") {
  Refused("a property must be declared at the top level; move it out of the loop at @",
          [](Sketch& s) { Repeat(2, [&] { s.graph.Property<Count>("y"); }); });  // @
  Refused("a parameter's default must be a constant; write a literal",
          [](Sketch& s) { s.program.Parameter<Count>("n", s.graph.EdgeCount()); });  // @
  Refused("an Input's default must be a constant; write a literal",
          [](Sketch& s) { s.graph.Input<Count>("y", s.graph.EdgeCount()); });  // @
  Refused(
      "initial values are set before anything runs, so they cannot use a Variable, a reduction or an updated property; "
      "set this property in a vertex loop with UpdateVertex",
      [](Sketch& s) { s.graph.Property<Count>("y", Variable<Count>(1)); });  // @
  Refused(
      "initial values are set before anything runs, so they cannot use a Variable, a reduction or an updated property; "
      "set this property in a vertex loop with UpdateVertex",
      [](Sketch& s) {
        s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], 1); });
        s.graph.Property<Count>("y", [&](Vertex v) { return s.x[v]; });  // @
      });
  Refused("this list has 3 defaults but holds 2; raise its capacity", [](Sketch& s) {
    s.program.List<Count>("list", {1, 2, 3}, 2);  // @
  });
  Refused("a list's capacity must be 1 to 1024, not 0; for more, use graph.Input",
          [](Sketch& s) { s.program.Sources("sources", 0); });  // @
  Refused("a Distance must be a number; declare this with graph.Property",
          [](Sketch& s) { s.graph.Distance<Bool>("far", true); });                                                  // @
  Refused("weights must be numbers: UInt, Int, Fixed or a float", [](Sketch& s) { s.graph.Weights<VertexId>(); });  // @
  Refused("the weights are already declared at @; use those, with Cast for another type",
          [](Sketch& s) { s.graph.Weights<Count>(), s.graph.Weights<Float32>(); });                        // @
  Refused("a warning needs a message; say what it means", [](Sketch& s) { s.program.WarnIf(true, ""); });  // @
  RefusedAtVertex("a directive must be at least 1, not 0; leave it out for the default",
                  [](Sketch&, Vertex v) { GetOffset(v, {.parallelism = 0}); });  // @
}

TEST_CASE("mistakes that the C++ compiler catches") {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"if (x[v] > 1) {}",
       "C++ cannot branch on a hardware value; write Select(condition, a, b) to choose a value, If(condition, [&] { "
       "... }) to guard statements, or RepeatUntil to loop"},
      {"while (x[v]) {}",
       "C++ cannot branch on a hardware value; write Select(condition, a, b) to choose a value, If(condition, [&] { "
       "... }) to guard statements, or RepeatUntil to loop"},
      {"(void)(Float32(1) ? 1 : 2);",
       "C++ cannot branch on a hardware value; write Select(condition, a, b) to choose a value, If(condition, [&] { "
       "... }) to guard statements, or RepeatUntil to loop"},
      {"x[VertexIndex{}];", "a property is read at a vertex; write property[GetVertex(i)] or property[GetNeighbor(e)]"},
      {"x[v] = 1;", "a property cannot be assigned with =; write UpdateVertex(property[v], value)"},
      {"SumOf<Float32>() = 1;", "a reduction cannot be assigned; write Reduce(term, reduction)"},
      {"auto sum = SumOf<UInt<32>>(); Reduce(sum, x[v]);", "the term comes first; write Reduce(term, reduction)"},
      {"(void)!x[v];", "! needs a Bool; write x == 0, or ~x to invert the bits"},
      {"graph.Distance<Array<UInt<8>, 2>>(\"d\", Array<UInt<8>, 2>{});",
       "a Distance holds one number; for a record, an Array or a Vector, use Property"},
      {"UInt<65> wide;", "a number has 1 to 64 bits"},
      {"Fixed<0, 8> unsigned_fraction;", "Fixed<I, F> needs I >= 1, for its sign, and F >= 0"},
      {"Slice<32, 0>(x[v]);", "Slice<High, Low> must lie within the value's bits"},
      {"SumOf<std::string>();",
       "this is not a hardware type; use Bool, UInt<N>, Int<N>, Fixed<I, F>, Float32, VertexId, Array<T, N>, or a "
       "struct of these with a member void Fields(FieldList&)"},
      {"Repeat(2, [] { return true; });", "this loop's body returns nothing; to stop on a condition, use RepeatUntil"},
      {"GetOffset(v, {.parallelism = Auto});",
       "parallelism, width and buffer_depth take a number, not Off, On or Auto; leave it out for the default"},
      {"ActiveVertex(graph, x[v] > 1);",
       "the condition of ActiveVertex is a Bool property, or a function that takes a Vertex and returns a Bool; write "
       "[&](Vertex v) { return ...; }"},
      {"ActiveVertex(graph, [](Vertex) {});",
       "the condition of ActiveVertex is a Bool property, or a function that takes a Vertex and returns a Bool; write "
       "[&](Vertex v) { return ...; }"},
      {"RepeatUntil([] {});", "the body of RepeatUntil must return the Bool that ends the loop"}};
  std::string source =
      "#include <edgemill/dsl.h>\nusing namespace edgemill; void F(Graph& graph, Property<UInt<32>> x, Vertex v) {\n";
  for (const auto& [code, remedy] : mistakes) source += code + "\n";
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "mine.cpp", source + "}\n");
  const std::string said =
      RunCommand({{"g++", "-std=c++20", "-fsyntax-only", "-I", ThisInstallation().include, "mine.cpp"}, folder.Path()})
          .errors;

  // GCC names the user's line, and then the assertion that it led to.
  const std::string failed = "static assertion failed: ";
  for (size_t i = 0; i < mistakes.size(); ++i) {
    INFO(mistakes[i].first);
    const size_t assertion = said.find(failed, said.find(fmt::format("mine.cpp:{}:", i + 3)));
    REQUIRE_MESSAGE(assertion != std::string::npos, said);
    CheckMessage(said.substr(assertion, said.find('\n', assertion) - assertion).substr(failed.size()),
                 mistakes[i].second);
  }
}

}  // namespace
}  // namespace edgemill::test
