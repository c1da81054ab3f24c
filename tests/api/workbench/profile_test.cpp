#include <doctest/doctest.h>

#include <utility>
#include "api/run/bottleneck.h"
#include "graphs/read.h"

#include "tests/algorithms/shapes.h"
#include "tests/api/workbench/edits.h"
#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

using Stretch = api::Profile::Stretch;

uint64_t SumOver(const api::Profile& profile, uint64_t Stretch::*amount) {
  uint64_t sum = 0;
  for (const Stretch& stretch : profile.stretches) sum += stretch.*amount;
  return sum;
}

TEST_CASE("the loops' cycles and edges add up to the run's") {
  const graphs::Graph graph = Build(BothWays(RandomGraph(300, 900, 3)));
  for (const auto& [algorithm, hardware] : std::vector<std::pair<const char*, Hardware>>{
           {"pagerank", SmallHardware()}, {"wcc-jump", SmallHardware()}, {"mis", Saving()}}) {
    INFO(algorithm);
    const api::Run run = RunQuick(DesignOf(algorithm, hardware.schedule), graph);
    uint64_t outermost = 0, innermost = 0, edges = 0;
    for (const api::Profile::Loop& loop : run.profile.value().loops) {
      const bool repeats = loop.kind == api::Profile::Kind::kRepeat;
      outermost += loop.depth == 0 ? loop.counters.cycles.compute : 0;
      innermost += repeats ? 0 : loop.counters.cycles.compute;
      edges += repeats ? 0 : loop.edges;
      CHECK(loop.runs == (repeats || loop.depth > 0 ? run.results.iterations : 1));
    }
    CHECK(outermost == run.hardware->counters.cycles.compute);
    CHECK(innermost == outermost);
    CHECK(edges == run.results.edges_processed);
    CHECK(SumOver(*run.profile, &Stretch::iterations) == run.results.iterations);
  }
}

TEST_CASE("a search's frontiers are its levels, and the model has about the RTL's cycles for each") {
  const EdgeList list = RandomGraph(600, 1500, 4);
  const graphs::Graph graph = Build(list);
  const rtlgen::Design& design = DesignOf("bfs", Saving({{"chip_vertices", 256}, {"tile_vertices", 256}}).schedule);
  const Column depths = textbook::Depths(list, 0);
  const api::Profile simulated = RunQuick(design, graph, kSourceZero).profile.value();
  const api::Profile modelled =
      api::ModelDesign(design, graph, api::Bind(design.source, graph, kSourceZero)).profile.value();
  REQUIRE(simulated.stretches.size() > 5);
  REQUIRE(modelled.stretches.size() == simulated.stretches.size());
  for (size_t level = 0; level < simulated.stretches.size(); ++level) {
    CHECK(std::cmp_equal(simulated.stretches[level].frontier, std::ranges::count(depths, level + 1)));
    CHECK(modelled.stretches[level].cycles ==
          doctest::Approx(static_cast<double>(simulated.stretches[level].cycles)).epsilon(0.2));
  }
  CHECK_FALSE(modelled.has_frontier);
}

TEST_CASE("a long run's iterations are joined into stretches, and none is lost") {
  const rtlgen::Design& design = DesignOf("bfs", Saving({{"chip_vertices", 256}, {"tile_vertices", 256}}).schedule);
  const graphs::Graph graph = Build(Path(2500));
  const api::Run run = api::ModelDesign(design, graph, api::Bind(design.source, graph, kSourceZero));
  CHECK(run.profile->stride == 4);
  CHECK(SumOver(*run.profile, &Stretch::iterations) == 2500);
  CHECK(SumOver(*run.profile, &Stretch::edges) == run.results.edges_processed);
}

TEST_CASE("a slow replacement is named as the limit, and a quick one is not") {
  const auto limit_with = [](const Edits& edits) {
    const rtlgen::Design design = WithEdited("bfs", SmallHardware(), "neighbor_reorder", edits);
    return std::string(api::FindBottleneck(design, RunQuick(design, graphs::ReadGraph("kron:7", {}))).module);
  };
  CHECK(limit_with({}) != "neighbor_reorder");
  CHECK(limit_with({{"complete = &",
                     "rest; reg gave; always @(posedge clk_i) gave <= out_valid_o && out_ready_i;"
                     "assign rest = gave; wire complete = !rest && &"}}) == "neighbor_reorder");
}

TEST_CASE_FIXTURE(Workspace, "the report and the page name each loop's line, and a setting that does help") {
  const std::string run = "edgemill run bfs grid:30 --set source=0 --tune edge_lanes=8" + kQuick;
  const nlohmann::json before = Report(0, run + " --html page.html");
  const nlohmann::json& sweep = before["profile"]["loops"][1];
  CHECK(sweep["line"] == PlaceInShipped("bfs", "ActiveVertex"));
  CHECK(sweep["bottleneck"]["module"] == "edge_scheduler");
  CHECK(sweep["bytes"] > 4 * sweep["edges"].get<uint64_t>());
  const std::string setting = before["bottleneck"]["setting"];
  for (const std::string& part :
       {setting, sweep["line"].get<std::string>(), std::string("frontier: vertices changed, by iteration"),
        std::string("cycles, by iteration")})
    CHECK_CONTAINS(Read("page.html"), part);
  CHECK(Report(0, run + " " + setting)["cycles"]["compute"] < 0.7 * before["cycles"]["compute"].get<double>());
}

}  // namespace
}  // namespace edgemill::test
