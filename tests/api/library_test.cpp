// The library as its users see it: through edgemill.h alone.
#include <doctest/doctest.h>

#include <cmath>

#include "edgemill/edgemill.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

using Texts = std::vector<std::string>;

// The design that tests/algorithms builds too.
Accelerator Small(const Algorithm& algorithm) {
  return Accelerator(algorithm, {.preset = Preset::kNarrow, .tune = {{"chip_vertices", 4096}}});
}

GraphData FromText(const std::string& text, const GraphOptions& options = {}) {
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "graph.txt", text);
  return GraphData::Load(folder.Path() / "graph.txt", options);
}

// Gives back what it is given.
Algorithm Echo() {
  return {"echo", [](Program& program) {
            Graph graph = ReadGraph(program);
            graph.Input<Int<64>>("signed");
            graph.Input<Array<Bool, 2>>("flags");
            program.Output("wide", program.Parameter<UInt<64>>("wide", 0));
            program.Output("fixed", program.Parameter<Fixed<8, 8>>("fixed", 0));
            program.Output("real", program.Parameter<Float32>("real", 0));
            auto list = program.Sources("list");
            program.Output("size", list.Size());
            program.Output("first", list[UInt<8>(0)]);
          }};
}

TEST_CASE("edges' values come in the order of the graph's edges, whichever way they are held") {
  const Algorithm algorithm("ends", [](Program& program) {
    Graph graph = ReadGraph(program);
    auto weight = graph.Weights<Int<16>>();
    auto twice = graph.EdgeProperty<Int<16>>("twice");
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Foreach(GetOffset(GetVertex(i)), [&](EdgeIndex j) { UpdateEdge(twice[GetEdge(j)], 2 * weight[GetEdge(j)]); });
    });
  });
  const GraphData graph(3, {{2, 0, 5}, {0, 2, -1}, {0, 1, 3}, {1, 0, 4}});
  const Result result = algorithm.Interpret(graph);
  CHECK(result.EdgeValues<int>("twice") == std::vector{6, -2, 8, 10});
  CHECK(graph.Edges().at(1).weight == -1);
  CheckMessage(ErrorFrom([&] { result.EdgeValues<int>("thrice"); }),
               "ends has no per-edge output 'thrice'; it has twice");
  const TemporaryDirectory folder;
  result.WriteEdgeValues(folder.Path() / "edges.csv");
  CHECK(ReadFile(folder.Path() / "edges.csv") == "source,target,twice\n0,1,6\n0,2,-2\n1,0,8\n2,0,10\n");
}

TEST_CASE("a lambda becomes hardware, which gives typed results and its speed") {
  const Algorithm algorithm("gather", [](Program& program) {
    Graph graph = ReadGraph(program);
    auto x = graph.Input<Int<16>>("x");
    auto bias = program.Parameter<Int<16>>("bias", 0);
    auto weight = graph.Weights<Int<16>>();
    auto total = SumOf<Int<16>>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto sum = SumOf<Int<16>>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(x[GetNeighbor(GetEdge(j))] * weight[GetEdge(j)], sum); });
      UpdateVertex(x[v], sum + bias);
      Reduce(sum, total);
    });
    program.Output("total", total);
  });
  const GraphData graph(3, {{0, 2, 3}, {1, 2}, {2, 0, -2}});
  const RunOptions options{.set = {{"bias", -1}}, .inputs = {{"x", {5, -7, 11}}}, .quick_build = true};

  const Simulation run = Small(algorithm).Simulate(graph, options);
  for (const Result& result : {Result(run), algorithm.Interpret(graph, options)}) {
    CHECK(result.Values<int16_t>("x") == std::vector<int16_t>{-23, -1, 7});
    CHECK(result.Value<int>("total") == -14);
    CHECK(result.Iterations() == 1);
  }
  CHECK(run.Cycles().total > run.Cycles().compute);
  CHECK(run.Mteps().per_run == doctest::Approx(3 * 150.0 / static_cast<double>(run.Cycles().compute)));
  CHECK_FALSE(run.Mteps().graph500.has_value());
  CHECK_CONTAINS(run.Report(), "\"verified\": true");
}

TEST_CASE("vertices go by their ids, and gaps read as the type's end") {
  const GraphData graph = FromText("10 20\n20 40\n7 10\n");
  CHECK(graph.VertexCount() == 4);
  CHECK(graph.EdgeCount() == 3);
  CHECK(graph.Id(1) == "10");
  CHECK(graph.Rank("40") == 3);
  const Result tree = Algorithm::Load("bfs-tree").Interpret(graph, {.set = {{"source", 10}}});
  CHECK(tree.Values<uint8_t>("depth") == std::vector<uint8_t>{255, 0, 1, 2});
  CHECK(tree.Values<double>("depth") == std::vector<double>{INFINITY, 0, 1, 2});
  CHECK(tree.Values<std::string>("depth") == Texts{"inf", "0", "1", "2"});
  CHECK(tree.Values<int>("parent") == std::vector<int>{INT32_MAX, 10, 10, 20});
  CHECK(tree.Values<std::string>("parent") == Texts{"", "10", "10", "20"});

  const TemporaryDirectory folder;
  tree.WriteValues(folder.Path() / "tree.csv");
  CHECK(ReadFile(folder.Path() / "tree.csv") == "vertex,parent,depth\n7,,inf\n10,10,0\n20,10,1\n40,20,2\n");
}

TEST_CASE("values make the round trip exactly") {
  const GraphData graph = FromText("from,to\n\"Ash, North\",Birch\n");
  const std::vector<int64_t> extremes{INT64_MIN, INT64_MAX};
  const Result echoed = Echo().Interpret(
      graph, {.set = {{"wide", UINT64_MAX - 1}, {"fixed", -1.25}, {"real", 0.1F}, {"list", {"Ash, North", "Birch"}}},
              .inputs = {{"signed", extremes}, {"flags.1", std::vector{true, false}}}});
  CHECK(echoed.Value<uint64_t>("wide") == UINT64_MAX - 1);
  CHECK(echoed.Value<double>("fixed") == -1.25);
  CHECK(echoed.Value<float>("real") == 0.1F);
  CHECK(echoed.Value<int>("size") == 2);
  CHECK(echoed.Value<std::string>("first") == "Ash, North");
  CHECK(echoed.Values<int64_t>("signed") == extremes);
  CHECK(echoed.Values<bool>("flags.1") == std::vector{true, false});

  CheckMessage(ErrorFrom([&] { echoed.Value<int64_t>("wide"); }),
               "wide is UInt<64> and holds 18446744073709551614, not a whole number from -9223372036854775808 to "
               "9223372036854775807; read it as a type that can hold that");
  CheckMessage(ErrorFrom([&] { echoed.Value<int>("fixed"); }),
               "fixed is Fixed<8,8> and holds -1.25, not a whole number from -2147483648 to 2147483647; read it as a "
               "type that can hold that");
  CheckMessage(ErrorFrom([&] { echoed.Value<int>("first"); }),
               "first holds vertices with names, such as 'Ash, North'; read it as std::string");
  CheckMessage(ErrorFrom([&] { echoed.Values<int>("wide"); }),
               "echo has no per-vertex output 'wide'; it has signed, flags.0, flags.1");
  const GraphData handles = FromText("from,to\n@ash,=birch\n");
  CHECK(Echo().Interpret(handles, {.set = {{"list", {"@ash", "=birch"}}}}).Value<std::string>("first") == "@ash");
  CHECK(Echo().Interpret(graph, {.set = {{"list", Texts{}}}}).Value<int>("size") == 0);
}

TEST_CASE("what does not fit is refused") {
  const auto refusal = [](const RunOptions& options) {
    return ErrorFrom([&] { Echo().Interpret(GraphData(2, {}), options); });
  };
  CheckMessage(refusal({.set = {{"wide", -1}}}),
               "--set wide=-1: '-1' is not a value of UInt<64>; write a whole number from 0 to 18446744073709551615");
  CheckMessage(refusal({.set = {{"wide", 0.5}}}),
               "--set wide=0.5: '0.5' is not a value of UInt<64>; write a whole number from 0 to 18446744073709551615");
  CheckMessage(refusal({.set = {{"wide", {1, 2}}}}), "--set wide=1,2: it takes one value, not a list of 2");
  CheckMessage(refusal({.set = {{"narrow", 1}}}),
               "--set narrow: echo has no such parameter; it has wide, fixed, real, list");
  CheckMessage(refusal({.inputs = {{"signed", {1, 2, 3}}}}),
               "input signed: 3 values for 2 vertices; give one for each, by rank");
  CheckMessage(refusal({.inputs = {{"flags.0", {1, 2}}}}),
               "input flags.0, at rank 1: '2' is not a Bool; write 0, 1, true or false");
  CheckMessage(refusal({.inputs = {{"flags", {1, 0}}}}),
               "input flags: echo has no such input; it has signed, flags.0, flags.1");
  CheckMessage(refusal({.input_files = {{"signed", "missing.csv"}}}),
               "cannot read missing.csv: No such file or directory");
  CheckMessage(refusal({.input_decimal = ';'}), "';' is not a decimal mark; give a point or a comma");
  CheckMessage(refusal({.stall_probability = 1}), "stall_probability is 1; give a number from 0 to 0.99");
  CheckMessage(ErrorFrom([] {
                 GraphData(2, {{0, 2}});
               }),
               "the edge from 0 to 2 is outside a graph of 2 vertices; number them from 0");
  CheckMessage(ErrorFrom([] {
                 GraphData(2, {{0, 1, NAN}});
               }),
               "the edge from 0 to 1 has weight nan; weights must be finite");
  CheckMessage(refusal({.set = {{"signed", 1}}}),
               "--set signed: signed has a value at each vertex; give it with --input signed=FILE");
  CheckMessage(ErrorFrom([] { GraphData(0, {}); }), "a graph needs at least one vertex");
  CheckMessage(ErrorFrom([] { GraphData(2, {}).Rank("2"); }), "no vertex has the id '2'; ids run from 0 to 1");
  CheckMessage(ErrorFrom([] { GraphData(2, {}).Id(2); }), "no vertex has the rank 2; ranks run from 0 to 1");
  CheckMessage(ErrorFrom([] { GraphData::Load("kron:4", {.format = "xml"}); }),
               "there is no graph format 'xml'; choose from auto, edges, adjacency, …, npz");
}

TEST_CASE("graph options apply") {
  const std::string text = "1 2\n1 2\n2 2\n";
  CHECK(FromText(text, {.undirected = true}).EdgeCount() == 5);
  CHECK(FromText(text, {.drop_self_loops = true, .drop_duplicates = true}).EdgeCount() == 1);
  CHECK(FromText("1 2 3 4\n", {.format = "adjacency"}).EdgeCount() == 3);
  CHECK(FromText("1 5 6\n", {.columns = {"2", "3"}}).Id(0) == "5");
  CHECK(FromText("a b\nc d\n", {.header = true}).VertexCount() == 2);
  CHECK(FromText("a b;c;0,5\n", {.delimiter = ';', .decimal_comma = true}).Id(0) == "a b");
  CHECK(FromText("2\n1::1\n", {.delimiter = ':', .bipartite = true, .skip_lines = 1}).Id(1) == "right:1");
  CHECK(FromText("# Undirected\n1 2\n", {.directed = true}).EdgeCount() == 1);
  CHECK(FromText("caf\xe9 z\n", {.encoding = "CP1252"}).Id(0) == "café");
}

TEST_CASE("a failed run throws, with its report") {
  const Accelerator bfs = Small(Algorithm::Load("bfs"));
  try {
    bfs.Simulate(GraphData::Load("grid:8"), {.max_iterations = 2, .quick_build = true});
    FAIL("the run ended");
  } catch (const RunError& error) {
    CheckMessage(error.what(), "not_converged: " + PlaceInShipped("bfs", "RepeatUntil") +
                                   ": the loop has not ended after 2 iterations; raise --max-iterations if it should");
    CHECK_CONTAINS(error.report, "\"status\": \"not_converged\"");
  }
  const Result unfinished =
      Algorithm::Load("pagerank").Interpret(GraphData::Load("kron:5"), {.set = {{"iterations", 1}}});
  CHECK(unfinished.Warnings() == Texts{"the tolerance was not met; raise iterations"});
}

TEST_CASE("a run that fails is a RunError, and no output replaces what a run read") {
  const Algorithm sssp = Algorithm::Load("sssp");
  CheckMessage(ErrorFrom<RunError>([&] {
                 sssp.Interpret(GraphData(3, {{0, 1, 3e38}, {1, 2, 3e38}}));
               }),
               "failed: " + PlaceInShipped("sssp", "Reduce(") +
                   ": a sum overflowed Float32, so distance of vertex 2 would read as unreached; scale the weights or "
                   "inputs down, or see whether a loop diverges");

  const TemporaryDirectory folder;
  const std::filesystem::path edges = folder.Path() / "edges.txt";
  WriteFile(edges, "1 2\n");
  const GraphData graph = GraphData::Load(edges);
  CheckMessage(ErrorFrom([&] { sssp.Interpret(graph).WriteValues(edges); }),
               "writing edges.txt would replace an input, edges.txt; choose another name");
  CheckMessage(ErrorFrom([&] { Small(sssp).Simulate(graph, {.trace = edges}); }),
               "writing edges.txt would replace an input, edges.txt; choose another name");
  CHECK(ReadFile(edges) == "1 2\n");
}

TEST_CASE("an accelerator takes the command line's choices, and writes its folder") {
  const TemporaryDirectory folder;
  const std::filesystem::path schedule = folder.Path() / "s.json";
  WriteFile(schedule, R"({"preset": "narrow", "edge_lanes": 4, "banks": 8})");
  const Accelerator bfs(Algorithm::Load("bfs"), {.schedule = schedule, .tune = {{"edge_lanes", 6}}, .board = "u200"});
  CHECK(bfs.Setting("edge_lanes") == 6);
  CHECK(bfs.Setting("clock_mhz") == 150);
  CheckMessage(ErrorFrom([&] { bfs.Setting("lanes"); }),
               "…there is no setting 'lanes'; choose from engine, channels, masters, …");

  bfs.Write(folder.Path() / "library");
  RunEdgemill({"compile", "bfs", "-o", folder.Path() / "command", "--schedule", schedule, "--tune", "edge_lanes=6",
               "--board", "u200"});
  CHECK(RunCommand({{"diff", "--recursive", "library", "command"}, folder.Path()}).status == 0);

  WriteFile(folder.Path() / "library/Makefile", "mine");
  CHECK(bfs.Write(folder.Path() / "library") == std::vector{folder.Path() / "library/Makefile.edited"});
  CheckMessage(ErrorFrom([&] { bfs.Write(schedule / "inside"); }),
               "s.json is in the way, and Edgemill did not write it; move it, or choose another folder");
}

TEST_CASE("the library refuses what the command refuses, in the same words") {
  const TemporaryDirectory folder;
  const Algorithm bfs = Algorithm::Load("bfs");
  const Accelerator narrow = Small(bfs);
  const GraphData graph = GraphData::Load("grid:2");
  const auto check = [](const std::string& message, Texts flags, const std::function<void()>& call) {
    CheckMessage(ErrorFrom(call), message);
    flags.insert(flags.begin(), {"run", "bfs", "grid:2"});
    CheckMessage(ComplaintIn(RunEdgemill(flags).errors), "error: " + message);
  };

  narrow.Write(folder.Path() / "design");
  const std::string whole = folder.Path() / "design/design.json";
  check("design/design.json makes every choice, so --preset fast would only mislabel the design; give one of them",
        {"--schedule", whole, "--preset", "fast"},
        [&] { Accelerator(bfs, {.preset = Preset::kFast, .schedule = whole}); });
  CHECK(Accelerator(bfs, {.preset = Preset::kNarrow, .schedule = whole}).Setting("chip_vertices") == 4096);

  const std::string wave = folder.Path() / "wave.vcd";
  check("--trace needs --backend rtl", {"--backend", "reference", "--trace", wave},
        [&] { bfs.Interpret(graph, {.trace = wave}); });
  const std::string lost = folder.Path() / "absent/wave.vcd";
  check("cannot write absent/wave.vcd: No such file or directory", {"--trace", lost},
        [&] { narrow.Simulate(graph, {.trace = lost}); });
  check("cannot write to -; name a file, or /dev/stdout", {"--values", "-"},
        [&] { bfs.Interpret(graph).WriteValues("-"); });
  check("--rtol and --atol take numbers, not nan", {"--rtol", "nan"}, [&] { narrow.Simulate(graph, {.rtol = NAN}); });
  check("stall_probability is nan; give a number from 0 to 0.99", {"--stall-probability", "nan"},
        [&] { narrow.Simulate(graph, {.stall_probability = NAN}); });
}

TEST_CASE("parameters that overflow the control registers are refused") {
  const Algorithm lists("lists", [](Program& program) {
    ReadGraph(program);
    for (const std::string name : {"a", "b", "c", "d"})
      program.Output(name + "_size", program.List<UInt<64>>(name, {}, 1024).Size());
  });
  CheckMessage(ErrorFrom([&] { Small(lists); }),
               "the program's parameters or results need … bytes more than the control registers hold; lower a "
               "list's capacity, or give the values as a vertex input");
}

}  // namespace
}  // namespace edgemill::test
