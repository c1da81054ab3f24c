#include "awkward.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <sstream>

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

// Parallel edges between two vertices, which all fall in one bank however they are laid out.
EdgeList Bundle(uint32_t edges) { return {5, std::vector<graphs::Edge>(edges, {0, 3})}; }

}  // namespace

std::map<std::string, EdgeList> AwkwardGraphs(int edge_lanes, Sizes sizes) {
  std::map<std::string, EdgeList> lists{{"no edges", {37}},
                                        {"one vertex", {1}},
                                        {"only self-loops", {3, {{0, 0}, {1, 1}, {1, 1}, {2, 2}}}},
                                        {"star", Star(75)},
                                        {"hub", Hub(sizes.hub_vertices, sizes.hub_edges)},
                                        {"bundle", Bundle(300)},
                                        {"path", Path(sizes.hops + 1)},
                                        {"sparse", RandomGraph(150, 260, 1)},
                                        {"dense", RandomGraph(60, 1200, 2)}};
  for (const int edges :
       {edge_lanes - 1, edge_lanes, edge_lanes + 1, 16 * edge_lanes - 1, 16 * edge_lanes, 16 * edge_lanes + 1}) {
    lists[fmt::format("{} edges", edges)] = RandomGraph(9, edges, edges);
  }
  return lists;
}

static void CheckAgainstTextbook(const std::string& algorithm, const EdgeList& list, const Hardware& hardware) {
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

}  // namespace edgemill::test
