// The engine on awkward graphs, with other lanes, under stalls, and broken.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

#include "api/run/metrics.h"
#include "api/run/report.h"
#include "dsl/load_program.h"
#include "support/files.h"
#include "tests/algorithms/execute.h"
#include "tests/algorithms/shapes.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

// The first vertices have no in-edges, the last has them all, and it points back at the second half.
EdgeList Star(uint32_t vertices) {
  EdgeList star{vertices};
  for (uint32_t v = 0; v + 1 < vertices; ++v) {
    star.edges.push_back({v, vertices - 1});
    if (v >= vertices / 2) star.edges.push_back({vertices - 1, v});
  }
  return star;
}

// Vertex 1 has all the in-edges but one. Only its last leads from vertex 0 to it, by way of the last vertex.
EdgeList Hub(uint32_t vertices, uint32_t in_edges) {
  EdgeList hub{vertices, {{0, vertices - 1}, {vertices - 1, 1}}};
  for (uint32_t i = 0; i + 1 < in_edges; ++i) hub.edges.push_back({2 + i % (vertices - 3), 1});
  return hub;
}

struct Sizes {
  uint32_t hub_vertices;
  uint32_t hub_edges;
  uint32_t hops;
};

constexpr Sizes kFullSize{100'002, 100'000, 300};
constexpr Sizes kForQuickBuilds{200, 2'000, 12};

std::map<std::string, EdgeList> AwkwardGraphs(int edge_lanes, Sizes sizes) {
  std::map<std::string, EdgeList> lists{{"no edges", {37}},
                                        {"one vertex", {1}},
                                        {"only self-loops", {3, {{0, 0}, {1, 1}, {1, 1}, {2, 2}}}},
                                        {"star", Star(75)},
                                        {"hub", Hub(sizes.hub_vertices, sizes.hub_edges)},
                                        {"path", Path(sizes.hops + 1)},
                                        {"sparse", RandomGraph(150, 260, 1)},
                                        {"dense", RandomGraph(60, 1200, 2)}};
  for (const int edges :
       {edge_lanes - 1, edge_lanes, edge_lanes + 1, 16 * edge_lanes - 1, 16 * edge_lanes, 16 * edge_lanes + 1}) {
    lists[fmt::format("{} edges", edges)] = RandomGraph(9, edges, edges);
  }
  return lists;
}

void CheckAgainstTextbook(const std::string& algorithm, const EdgeList& list, const Hardware& hardware) {
  const graphs::Graph graph = Build(list);
  if (algorithm == "bfs") {
    CheckColumn(Outcome("bfs", graph, {{{"source", "0"}}}, hardware)["depth"], textbook::Depths(list, 0));
    return;
  }
  const Column even(list.vertices, 1.0 / list.vertices);
  CheckColumn(Outcome(algorithm, graph, {{{"iterations", "3"}, {"tolerance", "0"}}}, hardware)["rank"],
              textbook::PageRank(list, even, 0.85, 3), 1e-5);
}

void CheckAwkwardGraphs(const std::string& algorithm, Hardware hardware, Sizes sizes) {
  const auto edge_lanes =
      static_cast<int>(DesignOf(algorithm, hardware.schedule, hardware.board).dataflow.schedule.edge_lanes);
  const std::map<std::string, EdgeList> lists = AwkwardGraphs(edge_lanes, sizes);
  for (const auto& entry : lists) {
    INFO("graph: ", entry.first);
    CheckAgainstTextbook(algorithm, entry.second, hardware);
  }
  for (const auto& stalled : {std::pair{"sparse", 0.3}, {"dense", 0.6}, {"hub", 0.9}}) {
    INFO("graph: ", std::string(stalled.first), ", stalling with probability ", stalled.second);
    hardware.stall_probability = stalled.second;
    CheckAgainstTextbook(algorithm, lists.at(stalled.first), hardware);
  }
}

// "bfs" or "pagerank", and then NAME=VALUE for each tuning.
void CheckTuned(const std::string& description) {
  INFO(description);
  std::istringstream words(description);
  std::string algorithm;
  words >> algorithm;
  std::vector<ir::Tuning> tunings{{"chip_vertices", 512}};
  for (ir::Tuning tuning; std::getline(words >> std::ws, tuning.name, '=') && words >> tuning.value;) {
    tunings.push_back(tuning);
  }
  REQUIRE(words.eof());
  CheckAwkwardGraphs(algorithm, SmallHardware(tunings), kForQuickBuilds);
}

TEST_CASE("the paper's BFS is right on awkward graphs, and under stalls") { CheckAwkwardGraphs("bfs", {}, kFullSize); }

TEST_CASE("the paper's PageRank is right on awkward graphs, and under stalls") {
  CheckAwkwardGraphs("pagerank", {}, kFullSize);
}

TEST_CASE("the default preset runs BFS and PageRank on a board with ports of 256 bits") {
  for (const char* algorithm : {"bfs", "pagerank"})
    CheckAwkwardGraphs(algorithm, {.quick_build = true, .board = BoardWith(256)}, kForQuickBuilds);
}

TEST_CASE("partitions and pushes work with ports of 256 bits, and with more than four channels") {
  Hardware hardware =
      SmallHardware({{"chip_vertices", 128}, {"channels", 8}, {"banks", 8}, {"edge_lanes", 9}, {"push", On}});
  hardware.board = BoardWith(256, 8);
  CheckAwkwardGraphs("bfs", hardware, kForQuickBuilds);
}

TEST_CASE("other lanes, channels, buffers and clocks") {
  // tools/campaign.sh asks for each design of its matrix in turn.
  if (const char* asked = std::getenv("EDGEMILL_TEST_DESIGN")) return CheckTuned(asked);
  CheckTuned("pagerank vertex_lanes=2 edge_lanes=5 clock_mhz=250");
  CheckTuned("pagerank channels=2 reorder=1 edge_lanes=3 id_bits=11 clock_mhz=20");
  CheckTuned("bfs vertex_lanes=1 edge_lanes=32 banks=8");
  CheckTuned(
      "bfs vertex_lanes=8 edge_lanes=2 offset_bits=12 vertex_buffer=4 offset_buffer=16 edge_buffer=16 "
      "neighbor_buffer=4 "
      "update_buffer=4");
}

const rtlgen::Design& SmallBfs() { return DesignOf("bfs", SmallHardware().schedule); }

api::Run RunQuickly(const rtlgen::Design& design, const graphs::Graph& graph,
                    const sim::SimulationOptions& simulation = {}) {
  return api::SimulateDesign(design, graph, {.simulation = simulation, .quick_build = true});
}

TEST_CASE("stalls and latency cost cycles, and a seed repeats them") {
  const graphs::Graph graph = Build(RandomGraph(60, 300, 3));
  const auto cycles = [&](const rtlgen::Design& design, const sim::SimulationOptions& simulation) {
    const api::Run run = RunQuickly(design, graph, simulation);
    CHECK(run.verified);
    return run.hardware->counters.cycles.total;
  };
  const uint64_t calm = cycles(SmallBfs(), {});
  const uint64_t stalled = cycles(SmallBfs(), {.stall_probability = 0.9});
  CHECK(stalled > calm);
  CHECK(cycles(SmallBfs(), {.stall_probability = 0.9}) == stalled);
  CHECK(cycles(SmallBfs(), {.stall_probability = 0.9, .seed = 2}) != stalled);
  CHECK(cycles(DesignOf("bfs", SmallHardware({{"memory_latency_ns", 2000}}).schedule), {}) > calm);
}

void CheckFailure(const rtlgen::Design& design, const sim::SimulationOptions& simulation, const std::string& status,
                  const std::string& problems) {
  const graphs::Graph graph = Build(Path(200));
  const api::Run run = RunQuickly(design, graph, simulation);
  CHECK(Name(run.status) == status);
  CHECK_FALSE(run.verified);
  CHECK_FALSE(api::MtepsOf(design, graph, run).has_value());
  CheckMessage(fmt::format("{}", fmt::join(run.problems, "\n")), problems);
  const std::string report = api::RunReport({design.source, &design, api::Backend::kRtl, "path", {}, graph, {}, run});
  CHECK_CONTAINS(report, fmt::format("\"status\": \"{}\"", status));
}

void InsertAfter(std::string& text, const std::vector<std::string>& marks, const std::string& addition) {
  size_t place = 0;
  for (const std::string& mark : marks) {
    place = text.find(mark, place);
    REQUIRE_MESSAGE(place != std::string::npos, mark);
    place += mark.size();
  }
  text.insert(place, addition);
}

TEST_CASE("a design that hangs is stopped, and the place is named") {
  rtlgen::Design design = SmallBfs();
  std::string& join = design.verilog.files.at("rtl/edgemill_bfs_em_edge_join.v");
  InsertAfter(join, {"\n);"}, "integer offers = 0; always @(posedge clk_i) if (in_valid_i) offers <= offers + 1;");
  InsertAfter(join, {"assign in_ready_o", "="}, "offers < 1000 && ");
  CheckFailure(design, {}, "hung",
               "nothing has moved for 20000 cycles at cycle …: the last blocked module is 7 (edge_tagger); 'edgemill "
               "run --trace FILE' saves a simulation's waveform");
}

TEST_CASE("hardware that differs from its program is a mismatch") {
  std::string text = ReadFile(SourceRoot() / "algorithms/bfs.cpp");
  InsertAfter(text, {"SaturatingAdd(", ","}, "1 + ");
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "bfs.cpp", text);
  rtlgen::Design design = SmallBfs();
  design.source = dsl::LoadProgram(folder.Path() / "bfs.cpp");
  CheckFailure(design, {}, "mismatch",
               "depth of vertex 1 is 1, but the reference has 2\n"
               "depth of vertex 2 is 2, but the reference has 4\n"
               "depth of vertex 3 is 3, but the reference has 6\n"
               "depth differs at 199 of 200 vertices");
}

TEST_CASE("an error from memory fails the run") {
  CheckFailure(SmallBfs(), {.failing_read_beat = 3}, "memory_error",
               "memory answered a read with an error; check the board's memory, and run again");
  CheckFailure(SmallBfs(), {.failing_write_burst = 0}, "memory_error",
               "memory answered a write with an error; check the board's memory, and run again");
}

}  // namespace
}  // namespace edgemill::test
