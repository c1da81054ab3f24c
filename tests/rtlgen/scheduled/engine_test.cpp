// The scheduled engine in RTL: on awkward graphs, on and beyond the chip, under stalls, and at any phase of its clocks.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "api/workbench/simulation.h"
#include "tests/algorithms/awkward.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

api::Run RunBriefly(const Hardware& hardware, const graphs::Graph& graph, const sim::SimulationOptions& simulation) {
  return api::SimulateDesign(
      DesignOf("pagerank", hardware.schedule), graph,
      {.settings = {{{"iterations", "3"}, {"tolerance", "0"}}}, .simulation = simulation, .quick_build = true});
}

TEST_CASE("PageRank is right on awkward graphs, on the chip and beyond it, and under stalls") {
  CheckAwkwardGraphs("pagerank", TwoEngines(), kForQuickBuilds);
}

TEST_CASE("BFS is right in full sweeps, with ports of 256 bits and three stages of butterfly") {
  Hardware hardware =
      Scheduled({{"edge_lanes", 18}, {"vertex_lanes", 2}, {"chip_vertices", 144}, {"tile_vertices", 54}});
  hardware.board = BoardWith(256);
  CheckAwkwardGraphs("bfs", hardware, kForQuickBuilds);
}

TEST_CASE("weights, directions, a user's reduction and reads of the destination work together") {
  const std::string program = SourceRoot() / "tests/rtlgen/scheduled/programs/busy.cpp";
  Hardware hardware = Scheduled(
      {{"channels", 2}, {"edge_lanes", 4}, {"chip_vertices", 256}, {"tile_vertices", 128}, {"port_clock_mhz", 250}});
  for (const auto& [vertices, stalls] : {std::pair{1, 0.0}, {50, 0.0}, {150, 0.5}, {700, 0.0}, {700, 0.7}}) {
    hardware.stall_probability = stalls;
    const graphs::Graph graph = Build(RandomGraph(vertices, 3000, vertices));
    CHECK(Outcome(program, graph, {}, hardware)["label"] == Outcome(program, graph, {}, std::nullopt)["label"]);
  }
}

TEST_CASE("results repeat bit for bit, whatever the clocks' phase and however late one engine's memory is") {
  for (const uint32_t vertices : {40, 200}) {
    const graphs::Graph graph = Build(RandomGraph(vertices, 1500, 5));
    const api::Run first = RunBriefly(TwoEngines(), graph, {});
    CHECK(first.verified);
    for (const uint32_t seed : {2, 3, 4}) {
      const api::Run run = RunBriefly(TwoEngines(), graph, {.seed = seed, .late_channel = seed % 3});
      CHECK(run.verified);
      CHECK(run.results.properties == first.results.properties);
    }
  }
}

TEST_CASE("a faster clock for the ports brings lines sooner where memory is the limit") {
  const graphs::Graph graph = Build(RandomGraph(200, 60'000, 7));
  const auto cycles = [&](double port_mhz) {
    // A port of 256 bits brings a line of 32 narrow words in two of its cycles.
    const Hardware hardware =
        Scheduled({{"edge_lanes", 32}, {"vertex_lanes", 2}, {"clock_mhz", 200}, {"port_clock_mhz", port_mhz}});
    const api::Run run =
        api::SimulateDesign(DesignOf("wcc", hardware.schedule, BoardWith(256)), graph, {.quick_build = true});
    CHECK(run.verified);
    return static_cast<double>(run.hardware->counters.cycles.compute);
  };
  CHECK(cycles(210) / cycles(300) == doctest::Approx(300.0 / 210).epsilon(0.06));
}

TEST_CASE("an error from memory fails the run, whichever stream meets it, and the next run is right") {
  const rtlgen::Design& design = DesignOf("pagerank", TwoEngines().schedule);
  const graphs::Graph graph = Build(RandomGraph(300, 3000, 6));
  const ir::Inputs inputs = api::Bind(design.source, graph, {{{"iterations", "3"}, {"tolerance", "0"}}});
  std::vector<sim::SimulationOptions> failures{{.failing_write_burst = 0}, {.failing_write_burst = 9}};
  for (const uint64_t beat : {0, 70, 150, 300, 700, 1500}) failures.push_back({.failing_read_beat = beat});
  for (const sim::SimulationOptions& failure : failures) {
    const auto board = api::OpenSimulator(design, {.simulation = failure, .quick_build = true});
    CHECK(api::RunOnDevice(*board, design, graph, inputs, {}).status == api::Status::kMemoryError);
    CHECK(api::RunOnDevice(*board, design, graph, inputs, {}).verified);
  }
}

Hardware Summing(double sum_bits) {
  return Scheduled({{"edge_lanes", 2}, {"sum_bits", sum_bits}, {"chip_vertices", 128}});
}

TEST_CASE("sums that cancel lie within their slack, in each width") {
  std::mt19937 random(1);
  for (const double sum_bits : {32, 36, 64}) {
    for (const uint32_t vertices : {20, 300}) {
      EdgeList list = RandomGraph(vertices, 6000, vertices);
      for (auto& edge : list.edges)
        edge.weight = std::ldexp(static_cast<int32_t>(random()), static_cast<int>(random() % 6) - 30);
      CheckColumn(Outcome("spmv", Build(list), {}, Summing(sum_bits))["y"],
                  textbook::Product(list, Column(vertices, 1)), 0, 2e-3);
    }
  }
}

TEST_CASE("each width of sum keeps what the narrower loses, and does not pass for the wider") {
  for (const auto& [narrow, wide, small] : {std::tuple{32, 36, 0x1p-25}, {36, 64, 0x1p-30}}) {
    const EdgeList row{6, {{0, 1, small}, {0, 2, 1}, {0, 3, small}, {0, 4, -1}, {0, 5, small}}};
    CHECK(Outcome("spmv", Build(row), {}, Summing(wide))["y"][0] == 3 * small);
    CHECK(Outcome("spmv", Build(row), {}, Summing(narrow))["y"][0] < 3 * small);
    rtlgen::Design design = DesignOf("spmv", Summing(narrow).schedule);
    design.dataflow.schedule.sum_bits = 64;
    CHECK(api::SimulateDesign(design, Build(row), {.quick_build = true}).status == api::Status::kMismatch);
  }
}

}  // namespace
}  // namespace edgemill::test
