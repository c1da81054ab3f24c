#include "reference/compare.h"

#include <doctest/doctest.h>

#include "ir/value_text.h"
#include "tests/common/fixtures.h"
#include "tests/ir/support.h"

namespace edgemill::test {
namespace {

#include "algorithms/pagerank.cpp"

// A run's results, to be spoilt and then checked.
struct Trial {
  explicit Trial(ir::Program source, api::Settings given = {})
      : program(std::move(source)),
        settings(std::move(given)),
        actual(RunReference(program, graph, settings).results) {}

  std::string Mismatches(reference::Tolerance tolerance = {}) const {
    const reference::Reference reference = RunReference(
        program, graph, settings, reference::ReplayOf(actual, tolerance, {.edge_lanes = 16, .wide_sums = true}));
    std::string all;
    for (const std::string& line : reference::Compare(program, graph, reference, actual)) all += line + "\n";
    return all;
  }

  ir::Bits& At(uint32_t vertex) { return actual.properties.begin()->second[vertex]; }
  void Scale(uint32_t vertex, double factor) {
    At(vertex) = ir::FromDouble(ir::kFloat32, factor * ir::ToDouble(ir::kFloat32, At(vertex))).value();
  }

  const graphs::Graph graph = RandomGraph(200, 900);
  ir::Program program;
  api::Settings settings;
  ir::Results actual;
};

Trial PageRank(const std::string& tolerance) {
  return Trial(dsl::Record("pagerank", Describe), {.parameters = {{"tolerance", tolerance}}});
}

TEST_CASE("a hundred iterations of PageRank leave a slack of a few parts in a million") {
  Trial trial = PageRank("0");
  CHECK(trial.Mismatches() == "");
  CHECK(trial.Mismatches({.relative = 0}) == "");
  trial.Scale(7, 1 + 2e-6);
  CHECK(trial.Mismatches() == "");
  CHECK_CONTAINS(trial.Mismatches({.relative = 1e-6}), "rank of vertex 7 is");
  trial.Scale(7, 1 + 4e-6);
  CHECK_CONTAINS(trial.Mismatches(), "rank of vertex 7 is");
  CHECK(trial.Mismatches({.absolute = 1e-5}) == "");
  trial.At(7) = 0x7fc00000;
  CHECK_CONTAINS(trial.Mismatches({.absolute = 1}), "is nan");
  for (uint32_t vertex = 0; vertex < 200; ++vertex) trial.At(vertex) = 0;
  CHECK_CONTAINS(trial.Mismatches(), "rank differs at 200 of 200 vertices");
  trial.actual.properties.clear();
  CHECK_CONTAINS(trial.Mismatches(), "rank does not have one value for each vertex");
}

TEST_CASE("a replayed trip count is followed only within the tolerance") {
  const auto stopped_by = [](const std::string& asked, const std::string& used) {
    Trial trial = PageRank(asked);
    const ir::Results other = PageRank(used).actual;
    REQUIRE(other.iterations != trial.actual.iterations);
    trial.actual = other;
    return trial.Mismatches();
  };
  CHECK(stopped_by("1e-6", "5e-6") == "");
  CHECK(stopped_by("5e-6", "1e-6") == "");
  CHECK_CONTAINS(stopped_by("1e-6", "1e-2"), "stopped after");
  CHECK_CONTAINS(stopped_by("1e-2", "1e-6"), "went on after");

  Trial trial = PageRank("0");
  trial.actual.float_decided_trips.begin()->second = {101};
  CHECK_CONTAINS(trial.Mismatches(), "went on after 100 trips");
  trial.actual.float_decided_trips.begin()->second = {0};
  CHECK_CONTAINS(trial.Mismatches(), "stopped after 0 trips");
}

TEST_CASE("what no reordering can reach is compared bit for bit") {
  Trial trial(RecordOnGraph([](Program& program, Graph& graph) {
    auto x = graph.Property<Float32>("x", [](Vertex v) { return Cast<Float32>(OutDegree(v)) / 3; });
    auto edges = SumOf<UInt<32>>();
    Repeat(2, [&] {
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        auto most = MaxOf<Float32>();
        EachNeighbor(v, [&](Vertex u) { Reduce(x[u] * 1.1, most); });
        UpdateVertex(x[v], most);
        Reduce(OutDegree(v), edges);
      });
    });
    program.Output("edges", edges);
  }));
  CHECK(trial.Mismatches() == "");
  ++trial.At(1);
  ++trial.actual.variables.begin()->second;
  ++trial.actual.iterations;
  trial.actual.unconverged_loop = 99;
  const std::string found = trial.Mismatches({.relative = 0.5, .absolute = 9});
  CHECK_CONTAINS(found, "x of vertex 1 is");
  CHECK_CONTAINS(found, "edges is 1801, but the reference has 1800");
  CHECK_CONTAINS(found, "made 3 iterations, but the reference made 2");
  CHECK_CONTAINS(found, "but the reference finished");
}

ir::Program Diffusion(int trips) {
  return RecordOnGraph([=](Program&, Graph& graph) {
    auto heat = graph.Property<Float32>("heat", [](Vertex v) { return Cast<Float32>(Hash(v) % 2) * 2 - 1; });
    Repeat(trips, [&] {
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        const Float32 flow = SumOverNeighbors<Float32>(v, [&](Vertex u) { return heat[u] - heat[v]; });
        UpdateVertex(heat[v], heat[v] + flow / Cast<Float32>(InDegree(v) + 1));
      });
    });
  });
}

TEST_CASE("cancellation widens the tolerance, but feedback does not compound it") {
  Trial trial(Diffusion(60));
  const double value = ir::ToDouble(ir::kFloat32, trial.At(1));
  trial.Scale(1, 1 + 1e-4 / value);
  CHECK(trial.Mismatches() == "");
  trial.Scale(1, 1 + 5e-4 / value);
  CHECK_CONTAINS(trial.Mismatches(), "heat of vertex 1");
}

// Each inner loop halves a summed value until it stops changing.
ir::Program Decay(int entries) {
  return RecordOnGraph([=](Program&, Graph& graph) {
    auto x = graph.Property<Float32>("x");
    Repeat(entries, [&] {
      EachVertex(ActiveVertex(graph),
                 [&](Vertex v) { UpdateVertex(x[v], SumOverNeighbors<Float32>(v, [](Vertex) { return 1; })); });
      RepeatUntilStable(x,
                        [&] { EachVertex(ActiveVertex(graph), [&](Vertex v) { UpdateVertex(x[v], x[v] / 2 + 1); }); });
    });
  });
}

TEST_CASE("entries past the record are the reference's to decide") {
  Trial trial(Decay(20));
  std::vector<uint32_t>& trips = trial.actual.float_decided_trips.begin()->second;
  REQUIRE(trips.size() == 20);
  trips.resize(16);
  CHECK(trial.Mismatches() == "");
  trial.actual.iterations += 500;
  CHECK_CONTAINS(trial.Mismatches(), "iterations");
  trips[3] = 2;
  CHECK_CONTAINS(trial.Mismatches(), "stopped after 2 trips");
}

TEST_CASE("reaching the limit is replayed too") {
  const auto trips = static_cast<uint32_t>(Trial(Decay(1)).actual.iterations);
  Trial near(Decay(1), {.max_iterations = trips - 1});
  REQUIRE(near.actual.unconverged_loop);
  CHECK(near.Mismatches() == "");
  near.actual.unconverged_loop.reset();
  CHECK(near.Mismatches() == "");

  Trial far(Decay(1), {.max_iterations = 2});
  CHECK(far.Mismatches() == "");
  far.actual.unconverged_loop.reset();
  CHECK_CONTAINS(far.Mismatches(), "the run finished, but the reference reached the limit");
}

}  // namespace
}  // namespace edgemill::test
