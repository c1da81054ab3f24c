// The host's schedule for the scheduled engine, checked by decoding it: every edge once, and no hazard.
#include <doctest/doctest.h>

#include <algorithm>

#include "decoder.h"
#include "graphs/read.h"
#include "tests/algorithms/awkward.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

const ir::Dataflow& Fast(const std::string& program, const std::vector<ir::Tuning>& tunings = {}) {
  return DesignOf(program, {ir::Preset::kFast, tunings}).dataflow;
}

host::Image ImageOf(const ir::Dataflow& design, const graphs::Graph& graph) {
  return host::BuildImage(design, target::LoadBoard(target::kDefaultBoard), graph,
                          api::Bind(design.program, graph, {}));
}

std::vector<Term> TermsOf(const ir::Dataflow& design, const graphs::Graph& graph, const ir::EdgeUse& use) {
  const graphs::Csr& edges = graph.out_edges;
  const std::vector<ir::Bits> weights =
      use.weighted ? reference::EncodeWeights(design.program, graph, edges) : std::vector<ir::Bits>(edges.EdgeCount());
  std::vector<Term> terms;
  for (uint32_t from = 0; from < edges.VertexCount(); ++from) {
    for (uint32_t edge = edges.offsets[from]; edge < edges.offsets[from + 1]; ++edge) {
      if (use.direction != ir::Direction::kOut) terms.emplace_back(from, edges.neighbors[edge], weights[edge]);
      if (use.direction != ir::Direction::kIn) terms.emplace_back(edges.neighbors[edge], from, weights[edge]);
    }
  }
  std::ranges::sort(terms);
  return terms;
}

// Returns the lines of the busiest engine, in the last direction.
uint64_t CheckLayout(const ir::Dataflow& design, const graphs::Graph& graph) {
  REQUIRE(design.schedule.IsScheduled());
  const host::Image image = ImageOf(design, graph);
  uint64_t lines = 0;
  for (const ir::EdgeUse& use : design.host.edges) {
    const Decoded decoded = Decode(design, image, use.direction);
    CHECK(decoded.fault == "");
    const bool has_every_edge_once = decoded.terms == TermsOf(design, graph, use);
    CHECK(has_every_edge_once);
    lines = decoded.lines;
  }
  return lines;
}

TEST_CASE("awkward graphs decode to their edges, for any lanes, on the chip and beyond it") {
  const std::string busy = SourceRoot() / "tests/rtlgen/scheduled/programs/busy.cpp";
  const std::vector<const ir::Dataflow*> designs{
      &Fast("pagerank"),
      &Fast("pagerank", {{"edge_lanes", 64}, {"vertex_lanes", 8}, {"chip_vertices", 512}, {"tile_vertices", 512}}),
      &Fast("pagerank", {{"channels", 1}, {"edge_lanes", 27}, {"vertex_lanes", 3}}),
      &Fast(busy, {{"channels", 2}, {"edge_lanes", 12}}),
      &Fast(busy, {{"channels", 1}, {"edge_lanes", 2}, {"chip_vertices", 16}, {"tile_vertices", 16}})};
  for (const ir::Dataflow* design : designs) {
    for (const auto& entry : AwkwardGraphs(static_cast<int>(design->schedule.edge_lanes), {1'500, 6'000, 500})) {
      INFO(entry.first, " on ", design->schedule.edge_lanes, " lanes");
      CheckLayout(*design, Build(entry.second));
    }
  }
}

TEST_CASE("words of every width decode, where the rows are more than the widest reaches") {
  CheckLayout(
      Fast("pagerank", {{"channels", 1}, {"edge_lanes", 2}, {"chip_vertices", 40'000}, {"tile_vertices", 40'000}}),
      Build(RandomGraph(30'000, 60'000, 1)));
}

TEST_CASE("lines are two thirds full or more, for skewed degrees and for even ones") {
  for (const char* name : {"kron:13", "grid:150"}) {
    const graphs::Graph graph = graphs::ReadGraph(name);
    INFO(std::string(name));
    CHECK(graph.out_edges.EdgeCount() > 4 * 32 * CheckLayout(Fast("pagerank"), graph));
  }
}

TEST_CASE("a hub and a bundle of parallel edges are spread over the lanes") {
  const std::map<std::string, EdgeList> graphs = AwkwardGraphs(48, {20'000, 60'000, 1});
  CHECK(CheckLayout(Fast("pagerank"), Build(graphs.at("hub"))) < 60'000 / 24);
  CHECK(CheckLayout(Fast("pagerank"), Build({2, std::vector<graphs::Edge>(60'000, {0, 1})})) < 60'000 / 24);
}

TEST_CASE("one hub's pieces do not leave a small graph's drain mostly empty") {
  const ir::Dataflow& design = Fast("pagerank");
  const host::Image image = ImageOf(design, graphs::ReadGraph("kron:10"));
  const uint32_t slots = std::ranges::max(image.homes, {}, &host::Home::word).word + 1;
  CHECK(slots * design.schedule.channels < 5 * image.homes.size());
}

TEST_CASE("hubs get fewer pieces where that keeps the graph on chip") {
  const graphs::Graph graph = Build(RandomGraph(3'000, 60'000, 2));
  CHECK_FALSE(ImageOf(Fast("pagerank", {{"chip_vertices", 3'456}}), graph).is_partitioned);
  CHECK(ImageOf(Fast("pagerank", {{"chip_vertices", 2'688}}), graph).is_partitioned);
}

TEST_CASE("the decoder finds flipped bits and a hazard") {
  ir::Dataflow design = Fast("pagerank");
  const graphs::Graph graph = graphs::ReadGraph("kron:8");
  host::Image image = ImageOf(design, graph);
  ++design.host.hazard;
  CHECK(Decode(design, image, ir::Direction::kIn).fault == "two terms for one accumulator are too close");
  --design.host.hazard;
  const auto lines = std::ranges::find(design.host.arguments, "channel0_in_lines", &ir::Argument::name);
  for (uint32_t& word : image.arguments.at(lines - design.host.arguments.begin()).buffer.words) word ^= 1;
  const bool is_unchanged =
      Decode(design, image, ir::Direction::kIn).terms == TermsOf(design, graph, design.host.edges[0]);
  CHECK_FALSE(is_unchanged);
}

}  // namespace
}  // namespace edgemill::test
