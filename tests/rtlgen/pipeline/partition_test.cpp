// Graphs larger than the chip.
#include <doctest/doctest.h>

#include "graphs/read.h"
#include "host/pipeline/blocks.h"
#include "tests/algorithms/execute.h"
#include "tests/algorithms/shapes.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

constexpr uint32_t kChip = 64;

// Vertex 1 has an edge from and to every other.
EdgeList WithHub(EdgeList list) {
  for (uint32_t v = 0; v < list.vertices; ++v) list.edges.insert(list.edges.end(), {{v, 1, 2}, {1, v, 3}});
  return list;
}

std::vector<EdgeList> AroundBoundaries() {
  std::vector<EdgeList> lists{WithHub(RandomGraph(5 * kChip + 3, 500, 1)), {3 * kChip}, Path(kChip + 9)};
  for (const uint32_t vertices : {kChip - 1, kChip, kChip + 1, 2 * kChip - 1, 2 * kChip, 2 * kChip + 1}) {
    lists.push_back(RandomGraph(vertices, 3 * static_cast<int>(vertices), vertices));
  }
  return lists;
}

TEST_CASE("a partitioned graph gives the same results, with global sums, weights and records") {
  Hardware reordered =
      SmallHardware({{"chip_vertices", kChip}, {"vertex_lanes", 2}, {"edge_lanes", 3}, {"reorder", On}});
  const api::Settings from_zero{{{"source", "0"}}};
  for (const EdgeList& list : AroundBoundaries()) {
    INFO(list.vertices, " vertices and ", list.edges.size(), " edges");
    const graphs::Graph graph = Build(list);
    reordered.stall_probability = list.vertices % 2 == 0 ? 0 : 0.4;
    CheckColumn(Outcome("pagerank", graph, {{{"iterations", "3"}, {"tolerance", "0"}}}, reordered)["rank"],
                textbook::PageRank(list, Column(list.vertices, 1.0 / list.vertices), 0.85, 3), 1e-5);
    CheckColumn(Outcome("sssp", graph, from_zero, reordered)["distance"], textbook::Distances(list, 0));
    CheckColumn(Outcome("bfs-tree", graph, from_zero, SmallHardware({{"chip_vertices", kChip}}))["parent"],
                textbook::Parents(list, 0));
  }
}

TEST_CASE("wiki-Vote in partitions of 1,024 equals wiki-Vote on chip" * doctest::skip(!HasTestData())) {
  const graphs::Graph graph = graphs::ReadGraph(TestData() / "snap/wiki-Vote.txt.gz");
  const Hardware partitioned{{ir::Preset::kPaper, {{"chip_vertices", 1024}}}};
  CheckColumn(Outcome("bfs", graph, {}, partitioned)["depth"], Outcome("bfs", graph, {}, Hardware{})["depth"]);
}

TEST_CASE("blocks leave out the rows and partitions that have no edges") {
  constexpr uint32_t kVertices = 64 * kChip;
  const ir::Dataflow& design = DesignOf("bfs-tree", SmallHardware({{"chip_vertices", kChip}}).schedule).dataflow;
  const graphs::Csr edges =
      graphs::Transpose(Build({kVertices, {{0, 1}, {1, 2}, {2, 3}, {200, 5}, {200, 4000}}}).out_edges);
  const std::vector<host::Block> blocks = host::PlanBlocks(design, {design, kVertices, {}}, &edges);
  uint32_t partial_rows = 0;
  uint32_t final_rows = 0;
  for (const host::Block& block : blocks) (block.is_final ? final_rows : partial_rows) += block.rows;
  CHECK(partial_rows == 2 * host::AlignedRows(design));
  CHECK(final_rows == kVertices);
  CHECK(std::ranges::count_if(blocks, [](const host::Block& block) { return block.fill.has_value(); }) == 2);
}

TEST_CASE("a graph too large for the board's memory is refused with the sizes") {
  rtlgen::Design design = DesignOf("bfs", SmallHardware().schedule);
  design.board.channels[0].bytes = 1000;
  CheckMessage(
      ErrorFrom([&] { api::SimulateDesign(design, Build(Path(500))); }),
      "the graph needs 6272 bytes or more of DDR[0], which has 1000 on xcvu9p; use more channels or a larger board");
  CheckMessage(
      ErrorFrom([&] { host::CheckCapacity(design.dataflow, design.board, 1000, 2'000'000'000); }),
      "channel0_in_neighbors would take 8000000000 bytes of one channel, but a buffer must be under 4 GiB; use "
      "more channels");
}

}  // namespace
}  // namespace edgemill::test
