// The engine on awkward graphs, with other lanes, under stalls, and broken.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "api/run/metrics.h"
#include "api/run/report.h"
#include "dsl/load_program.h"
#include "support/files.h"
#include "tests/algorithms/awkward.h"
#include "tests/algorithms/shapes.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

TEST_CASE("the paper's BFS is right on awkward graphs, and under stalls") { CheckAwkwardGraphs("bfs", {}, kFullSize); }

TEST_CASE("the paper's PageRank is right on awkward graphs, and under stalls") {
  CheckAwkwardGraphs("pagerank", {}, kFullSize);
}

TEST_CASE("the default preset runs BFS and PageRank on a board with ports of 256 bits") {
  for (const char* algorithm : {"bfs", "pagerank"})
    CheckAwkwardGraphs(algorithm, {.quick_build = true, .board = BoardWith(256)}, kForQuickBuilds);
}

TEST_CASE("partitions work with ports of 256 bits") {
  Hardware hardware = SmallHardware({{"chip_vertices", 128}, {"banks", 8}, {"edge_lanes", 9}});
  hardware.board = BoardWith(256);
  CheckAwkwardGraphs("bfs", hardware, kForQuickBuilds);
}

TEST_CASE("other lanes, buffers and clocks") {
  // tools/campaign.sh asks for each design of its matrix in turn.
  if (const char* asked = std::getenv("EDGEMILL_TEST_DESIGN")) return CheckTuned(asked);
  CheckTuned("pagerank vertex_lanes=2 edge_lanes=5 clock_mhz=250");
  CheckTuned("pagerank reorder=1 edge_lanes=3 id_bits=11 clock_mhz=20 port_clock_mhz=287");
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
               "the design has stopped moving; cycle …, link edge_tagger.out -> edge_join.in: edge_join has not taken "
               "the item that has waited since then\n"
               "look at cycles … to …: add --trace fault.fst --trace-cycles …");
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
               "depth differs at 199 of 200 vertices\n"
               "every sweep gave every vertex the right values, so the fault lies in a total, on the edges or in "
               "saving the results");
}

TEST_CASE("an error from memory fails the run") {
  CheckFailure(SmallBfs(), {.failing_read_beat = 3}, "memory_error",
               "memory answered a read with an error; check the board's memory, and run again");
  CheckFailure(SmallBfs(), {.failing_write_burst = 0}, "memory_error",
               "memory answered a write with an error; check the board's memory, and run again");
}

}  // namespace
}  // namespace edgemill::test
