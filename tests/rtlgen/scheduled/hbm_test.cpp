// Engines with several masters, which lie on another die than their memory.
#include <doctest/doctest.h>

#include "api/workbench/simulation.h"
#include "host/layout/image.h"
#include "rtlgen/estimate.h"
#include "rtlgen/lowering/arguments.h"
#include "tests/algorithms/awkward.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

TEST_CASE("PageRank is right on awkward graphs with three engines, whose masters cross two borders") {
  const Hardware hardware = ThreeOnHbm();
  CHECK(DesignOf("pagerank", hardware.schedule, hardware.board).dataflow.facts->latencies[2].to_masters ==
        std::vector<uint32_t>{4, 4});
  CheckAwkwardGraphs("pagerank", hardware, kForQuickBuilds);
}

TEST_CASE("weights and lists are right through four masters on a clock of their own, under stalls") {
  Hardware hardware = SavingOnHbm();
  for (const auto& [vertices, stalls] : {std::pair{100, 0.0}, {100, 0.9}, {900, 0.0}, {900, 0.6}}) {
    hardware.stall_probability = stalls;
    const graphs::Graph graph = Build(RandomGraph(vertices, 2500, vertices));
    CHECK(Outcome("sssp", graph, {}, hardware)["distance"] == Outcome("sssp", graph, {}, std::nullopt)["distance"]);
  }
}

TEST_CASE("no master's lateness changes a result, and an error on any fails the run") {
  const Hardware hardware = ThreeOnHbm();
  const rtlgen::Design& design = DesignOf("pagerank", hardware.schedule, hardware.board);
  const graphs::Graph graph = Build(RandomGraph(300, 3000, 6));
  const ir::Inputs inputs = api::Bind(design.source, graph, {{{"iterations", "2"}, {"tolerance", "0"}}});
  const auto open = [&](const sim::SimulationOptions& simulation) {
    return api::OpenSimulator(design, {.simulation = simulation, .quick_build = true});
  };
  const api::Run first = api::RunOnDevice(*open({}), design, graph, inputs, {});
  for (const uint32_t master : {0, 1, 5}) {
    const api::Run run = api::RunOnDevice(*open({.late_channel = master}), design, graph, inputs, {});
    CHECK(run.verified);
    CHECK(run.results.properties == first.results.properties);
  }
  for (const uint64_t count : {0, 3, 7, 20}) {
    for (const sim::SimulationOptions& failure :
         {sim::SimulationOptions{.failing_write_burst = count}, {.failing_read_beat = 101 * count}})
      CHECK(api::RunOnDevice(*open(failure), design, graph, inputs, {}).status == api::Status::kMemoryError);
  }
}

TEST_CASE("every shipped program fits both cards under either preset, and fast keeps its frontiers") {
  for (const auto& file : std::filesystem::directory_iterator(SourceRoot() / "algorithms")) {
    const std::string program = file.path().stem();
    const bool has_lists = !DesignOf(program, {ir::Preset::kFast}).dataflow.host.lists.empty();
    for (const auto& [board, preset] :
         {std::pair("u55c", ir::Preset::kFast), {"u280", ir::Preset::kFast}, {"u55c", ir::Preset::kPaper}}) {
      INFO(program, " on ", std::string(board));
      const rtlgen::Design& design = DesignOf(program, {preset}, board);
      CHECK(CheckFit(design, rtlgen::EstimateSynthesis(design.dataflow)).fits);
      if (preset == ir::Preset::kFast) CHECK(design.dataflow.host.lists.empty() != has_lists);
    }
  }
}

TEST_CASE("fast takes more engines and masters on HBM, unless the user chooses") {
  const auto sizes = [](const char* program, std::vector<ir::Tuning> tunings, const char* board = "u55c") {
    const ir::Schedule& schedule = DesignOf(program, {ir::Preset::kFast, std::move(tunings)}, board).dataflow.schedule;
    return std::pair(schedule.channels, schedule.masters);
  };
  CHECK(sizes("pagerank", {}) == std::pair(6U, 3U));
  CHECK(sizes("bfs", {}) == std::pair(8U, 3U));
  CHECK(sizes("bfs", {{"channels", 2}}) == std::pair(2U, 3U));
  CHECK(sizes("bfs", {{"masters", 1}}).second == 1);
  CHECK(sizes("bfs", {}, "xcvu9p") == std::pair(4U, 1U));
  CheckMessage(ErrorFrom([&] {
                 sizes("bfs", {{"masters", 2}}, "xcvu9p");
               }),
               "masters=2 is impossible: each master of the 4 engines needs a channel, and the board xcvu9p has 4. The "
               "nearest is masters=1");
}

TEST_CASE("a number of engines that no lanes can serve is refused as such") {
  CheckMessage(ErrorFrom([] {
                 DesignOf("bfs", {ir::Preset::kFast, {{"channels", 7}}}, "u55c");
               }),
               "channels=7 is impossible: it must divide the edge lanes, which are a product of three numbers up to 4. "
               "The nearest is channels=6");
}

TEST_CASE("a design must keep within the wires between dies") {
  const Hardware hardware = ThreeOnHbm();
  rtlgen::Design design = DesignOf("pagerank", hardware.schedule, hardware.board);
  const auto fit = [&] { return CheckFit(design, rtlgen::EstimateSynthesis(design.dataflow)); };
  // Of each engine, two masters read, and they share the address and the data that they write.
  constexpr uint32_t kAddress = 64 + 8, kHandshake = 2;
  constexpr uint32_t kRead = kAddress + 256 + 3 + 2 * kHandshake, kAnswer = 2 + 3 * kHandshake;
  constexpr uint32_t kWires = 3 * (2 * kRead + kAddress + 256 + 1 + 2 * kAnswer);
  CHECK(fit().borders.at(0).wires == kWires);
  CHECK(fit().fits);
  design.board.border_wires = kWires;
  CHECK_FALSE(fit().fits);
  design.board.border_wires = kWires - 1;
  CheckMessage(ErrorFrom([&] { rtlgen::RefuseIfTooLarge(design.dataflow, design.board); }),
               "this schedule of pagerank cannot fit u55c: it would need 3045 wires between dies 0 and 1, which have "
               "3044; use fewer channels or masters");
}

TEST_CASE("lists take only the memory that is to spare, and vertices without one are served by full sweeps") {
  const Hardware hardware = SavingOnHbm();
  const rtlgen::Design& design = DesignOf("sssp", hardware.schedule, hardware.board);
  const graphs::Graph graph = Build(RandomGraph(3000, 20'000, 2));
  const host::Image image = host::BuildImage(design.dataflow, design.board, graph, api::Bind(design.source, graph, {}));
  const uint64_t bytes =
      image.arguments[rtlgen::FindArgument(design.dataflow.host.arguments, {ir::Argument::Role::kLists})]
          .buffer.Bytes();
  // A packet of 16 bytes holds two edges at most.
  CHECK(bytes < 20'000 / 2 * 8);
  CHECK(bytes > 0);
  CHECK(api::SimulateDesign(design, graph, {.quick_build = true}).verified);
}

TEST_CASE("a graph that overflows one master's pseudo-channels is refused") {
  const rtlgen::Design& design = DesignOf("spmv", {ir::Preset::kFast}, "u280");
  host::CheckCapacity(design.dataflow, design.board, 1'000'000, 200'000'000);
  CheckMessage(
      ErrorFrom([&] { host::CheckCapacity(design.dataflow, design.board, 1'000'000, 1'200'000'000); }),
      "the graph needs 600000000 bytes or more of HBM[0:1], which has 536870912 on u280; use a larger board, or "
      "other numbers of channels and masters");
}

}  // namespace
}  // namespace edgemill::test
