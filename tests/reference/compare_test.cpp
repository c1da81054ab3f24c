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
  CheckMessage(trial.Mismatches({.relative = 1e-6}),
               "rank of vertex 7 is 0.0028971096, but the reference has 0.0028971038 (within 2.9e-09)\n");
  trial.Scale(7, 1 + 4e-6);
  CheckMessage(trial.Mismatches(),
               "rank of vertex 7 is 0.0028971212, but the reference has 0.0028971038 (within 7.47e-09)\n");
  CHECK(trial.Mismatches({.absolute = 1e-5}) == "");
  trial.At(7) = 0x7fc00000;
  CheckMessage(trial.Mismatches({.absolute = 1}),
               "rank of vertex 7 is nan, but the reference has 0.0028971038 (within 1)\n");
  for (uint32_t vertex = 0; vertex < 200; ++vertex) trial.At(vertex) = 0;
  CheckMessage(trial.Mismatches(),
               "rank of vertex 0 is 0, but the reference has 0.005290842 (within 1.86e-08)\n"
               "rank of vertex 1 is 0, but the reference has 0.28657898 (within 1.37e-06)\n"
               "rank of vertex 2 is 0, but the reference has 0.0008984662 (within 3.87e-10)\n"
               "rank differs at 200 of 200 vertices\n");
  trial.actual.properties.clear();
  CheckMessage(trial.Mismatches(), "rank does not have one value for each vertex\n");
}

TEST_CASE("a replayed trip count is followed only within the tolerance") {
  const auto stopped_by = [](const std::string& asked, const std::string& used) {
    Trial trial = PageRank(asked);
    const ir::Results other = PageRank(used).actual;
    REQUIRE(other.iterations != trial.actual.iterations);
    trial.actual = other;
    return trial.Mismatches();
  };
  const std::string loop = "the loop at " + PlaceInShipped("pagerank", "RepeatUntil(");
  CHECK(stopped_by("1e-6", "5e-6") == "");
  CHECK(stopped_by("5e-6", "1e-6") == "");
  CheckMessage(stopped_by("1e-6", "1e-2"),
               loop +
                   " stopped after 7 trips, where the reference misses its condition by more than the tolerance\n"
                   "the run made 7 iterations, but the reference made 17\n"
                   "rank of vertex 0 is 0.0052903765, but the reference has 0.005290845 (within 1.75e-08)\n"
                   "rank of vertex 1 is 0.2865967, but the reference has 0.28657895 (within 1.28e-06)\n"
                   "rank of vertex 2 is 0.0008993424, but the reference has 0.00089846627 (within 3.78e-10)\n"
                   "rank differs at 199 of 200 vertices\n");
  CheckMessage(stopped_by("1e-2", "1e-6"),
               loop +
                   " went on after 7 trips, where the reference meets its condition by more than the tolerance\n"
                   "the run made 17 iterations, but the reference made 7\n"
                   "rank of vertex 0 is 0.005290845, but the reference has 0.0052903765 (within 1.3e-08)\n"
                   "rank of vertex 1 is 0.28657895, but the reference has 0.2865967 (within 9.15e-07)\n"
                   "rank of vertex 2 is 0.00089846627, but the reference has 0.0008993424 (within 3.48e-10)\n"
                   "rank differs at 199 of 200 vertices\n");

  Trial trial = PageRank("0");
  trial.actual.float_decided_trips.begin()->second = {101};
  CheckMessage(trial.Mismatches(),
               loop + " went on after 100 trips, where the reference meets its condition by more than the tolerance\n");
  trial.actual.float_decided_trips.begin()->second = {0};
  CheckMessage(trial.Mismatches(),
               loop + " stopped after 0 trips, where the reference misses its condition by more than the tolerance\n");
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
  CheckMessage(trial.Mismatches({.relative = 0.5, .absolute = 9}),
               "the run reached the limit in an unknown loop, but the reference finished\n"
               "the run made 3 iterations, but the reference made 2\n"
               "edges is 1801, but the reference has 1800\n"
               "x of vertex 1 is 4.4366674, but the reference has 4.436667 (bits 0x408df92d, not 0x408df92e)\n");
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
  CheckMessage(trial.Mismatches(),
               "heat of vertex 1 is 0.20326728, but the reference has 0.20266703 (within 0.000291)\n");
}

// Each inner loop halves a summed value until it stops changing.
ir::Program Decay(int entries) {
  return RecordOnGraph([=](Program&, Graph& graph) {
    auto x = graph.Property<Float32>("x");
    Repeat(entries, [&] {
      EachVertex(ActiveVertex(graph),
                 [&](Vertex v) { UpdateVertex(x[v], SumOverNeighbors<Float32>(v, [](Vertex) { return 1; })); });
      RepeatUntilStable(x,  // @decay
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
  CheckMessage(trial.Mismatches(), "the run made 1140 iterations, but the reference made 640\n");
  trips[3] = 2;
  CheckMessage(
      trial.Mismatches(),
      "the loop at @decay stopped after 2 trips, where the reference misses its condition by more than the tolerance\n"
      "the run made 1140 iterations, but the reference made 640\n");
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
  CheckMessage(far.Mismatches(), "the run finished, but the reference reached the limit in the loop at @decay\n");
}

}  // namespace
}  // namespace edgemill::test
