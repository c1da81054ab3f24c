// Traversals that leave out work.
#include <doctest/doctest.h>

#include "api/run/metrics.h"
#include "graphs/read.h"
#include "tests/algorithms/execute.h"
#include "tests/algorithms/shapes.h"

namespace edgemill::test {
namespace {

// Long and thin, with a hub half way, so that frontiers are small, then large, then small again.
EdgeList Ladder(uint32_t vertices) {
  EdgeList ladder = RandomGraph(vertices, 0, 1);
  const auto scrambled = [&](uint32_t v) { return v * 7 % vertices; };
  for (uint32_t v = 0; v < 60; ++v)
    ladder.edges.insert(ladder.edges.end(),
                        {{scrambled(v), scrambled(v + 1), 1}, {scrambled(v), scrambled(v + 2), 2.25}});
  for (const graphs::Edge& edge : RandomGraph(vertices - 100, 3000, 2).edges) {
    ladder.edges.push_back({scrambled(edge.source + 100), scrambled(edge.target + 100), edge.weight});
  }
  for (uint32_t v = 100; v < vertices; v += 9) ladder.edges.push_back({scrambled(20), scrambled(v), 0.5});
  return ladder;
}

api::Run RunOf(const std::string& algorithm, const Hardware& hardware, const graphs::Graph& graph) {
  const api::Run run = api::SimulateDesign(DesignOf(algorithm, hardware.schedule), graph,
                                           {.settings = {{{"source", "0"}}}, .quick_build = true});
  REQUIRE(run.verified);
  return run;
}

TEST_CASE("pushing, alone or in place, changes no result") {
  const std::vector<ir::Tuning> two_engines{{"channels", 2}, {"vertex_lanes", 2}, {"edge_lanes", 4}, {"push", On}};
  std::vector<ir::Tuning> in_place = two_engines;
  in_place.push_back({"in_place", On});
  const Hardware settling = SmallHardware({{"push", On}, {"skip_settled", On}});
  for (const EdgeList& list : {Ladder(1000), Path(700), EdgeList{1}}) {
    const graphs::Graph graph = Build(list);
    for (const double stalls : {0.0, 0.5}) {
      const auto under_stalls = [&](Hardware hardware) { return Hardware{hardware.schedule, true, stalls}; };
      if (stalls > 0 && list.vertices == 700) continue;
      const api::Settings from_zero{{{"source", "0"}}};
      CheckColumn(Outcome("bfs", graph, from_zero, under_stalls(settling))["depth"], textbook::Depths(list, 0));
      CheckColumn(Outcome("sssp", graph, from_zero, under_stalls(SmallHardware(two_engines)))["distance"],
                  textbook::Distances(list, 0));
      CheckColumn(Outcome("wcc", graph, {}, under_stalls(SmallHardware(in_place)))["component"],
                  textbook::Components(list));
    }
  }
}

TEST_CASE("each saving leaves out edges, and then no figure is given per iteration") {
  const graphs::Graph graph = Build(Ladder(1000));
  const auto edges = [&](const std::vector<ir::Tuning>& tunings) {
    return RunOf("bfs", SmallHardware(tunings), graph).results.edges_processed;
  };
  const Hardware pushing = SmallHardware({{"push", On}, {"skip_settled", On}});
  const api::Run pushed = RunOf("bfs", pushing, graph);
  CHECK(3 * pushed.results.edges_processed < edges({}));
  CHECK_FALSE(api::MtepsOf(DesignOf("bfs", pushing.schedule), graph, pushed)->per_iteration.has_value());
  CHECK(edges({{"chip_vertices", 128}, {"skip_blocks", On}}) < edges({}) / 2);
}

}  // namespace
}  // namespace edgemill::test
