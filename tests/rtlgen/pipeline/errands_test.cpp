// The units for errands at their limits, with wide lanes, a narrow port and stalls.
#include <doctest/doctest.h>

#include "tests/algorithms/execute.h"
#include "tests/algorithms/shapes.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

Hardware Stalling(const std::vector<ir::Tuning>& tunings, int port_bits) {
  Hardware hardware = SmallHardware(tunings);
  hardware.stall_probability = 0.3;
  hardware.board = BoardWith(port_bits);
  return hardware;
}

// The last two vertices have an edge to every other.
EdgeList WithTwoHubs(EdgeList list) {
  for (uint32_t v = 0; v < list.vertices; ++v)
    list.edges.insert(list.edges.end(), {{list.vertices - 1, v, 2}, {list.vertices - 2, v, 3}});
  return list;
}

TEST_CASE("a hub with more different terms than the tally's table holds is counted exactly") {
  const Hardware hardware = Stalling({{"chip_vertices", 256}, {"vertex_lanes", 2}, {"edge_lanes", 8}}, 256);
  const EdgeList list = WithTwoHubs(RandomGraph(256, 900, 1));
  for (const int iterations : {1, 3}) {
    CheckColumn(Outcome("cdlp", Build(list), {{{"iterations", std::to_string(iterations)}}}, hardware)["label"],
                textbook::Labels(list, iterations));
  }
  CheckMessage(ErrorFrom([&] { Outcome("cdlp", Build(Path(257)), {}, hardware); }),
               PlaceInShipped("cdlp", "MostFrequentOf") +
                   " finds the most frequent term over each vertex's edges, which must then lie together, so the whole "
                   "graph has to fit the chip. It has 257 vertices, and this design holds 256; try --tune "
                   "chip_vertices=257");
}

TEST_CASE("long lists are intersected with their edges' values") {
  const EdgeList list = BothWays(WithTwoHubs(RandomGraph(90, 300, 2)));
  const Hardware hardware = Stalling({{"vertex_lanes", 2}, {"edge_lanes", 4}}, 256);
  CheckColumn(Outcome("k-truss", Build(list), {{{"k", "5"}}}, hardware)["member"], textbook::Truss(list, 5));
}

TEST_CASE("computed vertices are reached in a graph beyond the chip") {
  const Hardware hardware = Stalling({{"chip_vertices", 64}, {"vertex_lanes", 2}}, 512);
  for (const EdgeList& list : {Ladder(401), RandomGraph(64, 50, 3), RandomGraph(65, 50, 4), RandomGraph(700, 500, 5)})
    CheckColumn(Outcome("wcc-jump", Build(list), {}, hardware)["component"], textbook::Components(list));
}

TEST_CASE("vectors and edges' values serve a graph beyond the chip") {
  const Hardware hardware = Stalling({{"chip_vertices", 64}, {"vertex_lanes", 2}}, 256);
  const EdgeList list = RandomGraph(131, 300, 6);
  const graphs::Graph graph = Build(list);
  const auto run = [&](const char* iterations) {
    return Outcome("collaborative-filtering", graph, {{{"iterations", iterations}}}, hardware).Elements("factors");
  };
  CheckColumns(run("1"), textbook::Factorise(list, run("0"), 0.05, 0.01, 1).factors, 2e-5, 1e-6);
}

TEST_CASE("fast gives errands to the pipeline, and the scheduled engine refuses them") {
  CHECK_FALSE(DesignOf("triangles", {ir::Preset::kFast}).dataflow.schedule.IsScheduled());
  CheckMessage(ErrorFrom([] { DesignOf("cdlp", Scheduled({}).schedule); }),
               PlaceInShipped("cdlp", "MostFrequentOf") +
                   " finds the most frequent term, for which the scheduled engine has no hardware; leave out engine, "
                   "channels and the other settings that ask for it");
}

}  // namespace
}  // namespace edgemill::test
