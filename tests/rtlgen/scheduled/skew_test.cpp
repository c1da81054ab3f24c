// Engines that do not start a sweep or a tile together.
#include <doctest/doctest.h>

#include <cmath>

#include "graphs/read.h"
#include "tests/algorithms/execute.h"
#include "tests/algorithms/shapes.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

// For each vertex, the smallest that it reaches and is reached from.
std::vector<ir::Bits> StrongComponents(const graphs::Csr& edges) {
  EdgeList list{edges.VertexCount()};
  for (uint32_t v = 0; v < list.vertices; ++v) {
    for (const uint32_t target : edges.Row(v)) list.edges.push_back({v, target});
  }
  std::vector<Column> depths;
  for (uint32_t v = 0; v < list.vertices; ++v) depths.push_back(textbook::Depths(list, v));
  std::vector<ir::Bits> components(list.vertices);
  for (uint32_t v = 0; v < list.vertices; ++v) {
    while (std::isinf(depths[v][components[v]] + depths[components[v]][v])) ++components[v];
  }
  return components;
}

TEST_CASE("a late engine takes the others' values in the right generation, over nested loops and both directions") {
  const rtlgen::Design& design = DesignOf("scc", SmallHardware({{"channels", 2}, {"chip_vertices", 256}}).schedule);
  for (const graphs::Graph& graph : {graphs::ReadGraph("kron:8"), Build(RandomGraph(300, 900, 1))}) {
    const std::vector<ir::Bits> expected = StrongComponents(graph.out_edges);
    for (const std::optional<uint32_t> late : std::vector<std::optional<uint32_t>>{std::nullopt, 0, 1}) {
      INFO(graph.out_edges.VertexCount(), " vertices, late channel ", late.value_or(9));
      const api::Run run =
          api::SimulateDesign(design, graph, {.simulation = {.late_channel = late}, .quick_build = true});
      CHECK(run.verified);
      CHECK(run.results.properties.begin()->second == expected);
    }
  }
}

}  // namespace
}  // namespace edgemill::test
