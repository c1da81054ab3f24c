// Thin sweeps in RTL.
#include <doctest/doctest.h>

#include "api/run/metrics.h"
#include "dsl/record.h"
#include "tests/algorithms/execute.h"
#include "tests/algorithms/shapes.h"
#include "tests/rtlgen/frontier/programs/bfs_spellings.h"

namespace edgemill::test {
namespace {

const api::Settings kFromZero{{{"source", "0"}}};

// The share of its full sweeps' edges that a verified run processes.
double ShareOfEdges(const rtlgen::Design& design, const EdgeList& list, const api::Settings& settings = {}) {
  const graphs::Graph graph = Build(list);
  const api::Run run = api::SimulateDesign(
      design, graph, {.settings = settings, .simulation = {.stall_probability = 0.2}, .quick_build = true});
  for (const std::string& problem : run.problems) FAIL_CHECK(problem);
  REQUIRE(run.verified);
  for (const std::string& warning : run.warnings) CHECK_MESSAGE(!warning.starts_with("a rule was broken"), warning);
  return static_cast<double>(run.results.edges_processed) /
         static_cast<double>(api::RunReference(design.source, graph, settings).results.edges_processed);
}

TEST_CASE("pushing changes no result, on the chip or beyond it, in one window or several") {
  const std::vector<ir::Tuning> beyond{{"chip_vertices", 256}, {"tile_vertices", 256}};
  for (const EdgeList& list : {Ladder(1000), Path(300), EdgeList{1}}) {
    const graphs::Graph graph = Build(list);
    for (const double stalls : {0.0, 0.5}) {
      CheckColumn(Outcome("bfs", graph, kFromZero, Saving(beyond, stalls))["depth"], textbook::Depths(list, 0));
      CheckColumn(Outcome("sssp", graph, kFromZero, Saving({}, stalls))["distance"], textbook::Distances(list, 0));
    }
  }
  CHECK(ShareOfEdges(DesignOf("bfs", Saving(beyond).schedule), Ladder(1000), kFromZero) < 0.2);
}

TEST_CASE("each rule leaves out edges, and changes no result") {
  const EdgeList graph = BothWays(RandomGraph(700, 2500, 3));
  CHECK(ShareOfEdges(DesignOf("mis", Saving().schedule), graph) < 0.7);
  CHECK(ShareOfEdges(DesignOf("colouring", Saving().schedule), graph) < 0.5);
  CHECK(ShareOfEdges(DesignOf("betweenness", Saving().schedule), Ladder(1000), {{{"sources", "0,7"}}}) < 0.7);
  // Its terms read their destinations.
  const ir::Program relaxing = dsl::Record("relaxing", [](Program& program) { Search(program).ByRelaxing(); });
  CHECK(ShareOfEdges(rtlgen::CompileDesign(relaxing, {Saving({{"tile_vertices", 256}}).schedule}), Ladder(1000),
                     kFromZero) < 0.3);
}

TEST_CASE("a frontier that its list cannot hold is swept in full, and so is a hub whose list is too long") {
  const Hardware one_lane = Saving({{"channels", 1},
                                    {"vertex_lanes", 1},
                                    {"edge_lanes", 2},
                                    {"chip_vertices", 8192},
                                    {"tile_vertices", 8192},
                                    {"skip_settled", Off}});
  // Edges that the search never reaches make full sweeps slow, so that only the list's size is against a thin one.
  EdgeList fan{7001, std::vector<graphs::Edge>(60'000, {6999, 7000})};
  for (uint32_t leaf = 1; leaf <= ir::kListRows + 50; ++leaf)
    fan.edges.insert(fan.edges.end(), {{0, leaf}, {leaf, leaf + 3000}});
  CheckColumn(Outcome("bfs", Build(fan), kFromZero, one_lane)["depth"], textbook::Depths(fan, 0));
  EdgeList hub{4, std::vector<graphs::Edge>(1 << ir::kListCountBits, {0, 1})};
  hub.edges.insert(hub.edges.end(), {{0, 2}, {2, 3}});
  CheckColumn(Outcome("bfs", Build(hub), kFromZero, one_lane)["depth"], textbook::Depths(hub, 0));
}

TEST_CASE("a counted loop skips the trips in which nothing would happen") {
  const ir::Program program = dsl::Record("counted", [](Program& into) { Search(into).ByEveryLevel(); });
  const api::Run run = api::SimulateDesign(rtlgen::CompileDesign(program, {Saving().schedule}),
                                           Build(RandomGraph(1500, 4000, 6)), {.quick_build = true});
  CHECK(run.verified);
  CHECK(run.results.iterations == 1500);
  CHECK(run.hardware->counters.cycles.compute < 15'000);
}

TEST_CASE("a search from a vertex that reaches little costs little, and has no figure per iteration") {
  EdgeList list = RandomGraph(1500, 20'000, 4);
  list.vertices += 2;
  list.edges.push_back({1500, 1501});
  const graphs::Graph graph = Build(list);
  const rtlgen::Design& design = DesignOf("sssp", Saving().schedule);
  const api::Run run = api::SimulateDesign(design, graph, {.settings = {{{"source", "1500"}}}, .quick_build = true});
  CHECK(run.results.edges_processed == 1);
  CHECK(run.hardware->counters.cycles.compute < 500);
  CHECK_FALSE(api::MtepsOf(design, graph, run).value().per_iteration.has_value());
}

}  // namespace
}  // namespace edgemill::test
