#include "host/layout/layout.h"

#include "host/pipeline/blocks.h"

namespace edgemill::host {
namespace {

void LayOutSweeps(const ir::Dataflow& design, const SlotMap& slots, uint32_t direction, const graphs::Csr* edges,
                  const EncodedWeights& weights, Layout& layout) {
  using enum ir::Argument::Role;
  const std::vector<Block> blocks = PlanBlocks(design, slots, edges);
  layout.arguments[{kBlockCount, direction, 0}].number = blocks.size();
  const auto use = std::ranges::find(design.host.edges, static_cast<ir::Direction>(direction), &ir::EdgeUse::direction);
  for (uint32_t pipeline = 0; pipeline < design.schedule.channels; ++pipeline) {
    auto [lines, list] = LayOutBlocks(design, slots, pipeline, blocks, edges, weights);
    if (edges != nullptr && use->listed && !slots.IsPartitioned())
      layout.arguments[{kRowOffsets, direction, pipeline}].buffer = lines.RowOffsets(slots.Rows());
    layout.arguments[{kOffsets, direction, pipeline}].buffer = std::move(lines.offsets);
    layout.arguments[{kBlocks, direction, pipeline}].buffer = std::move(list);
    layout.Give(kNeighbors, kNeighborBeats, direction, pipeline, std::move(lines.neighbors));
    layout.Give(kWeights, kWeightBeats, direction, pipeline, std::move(lines.weights));
  }
}

}  // namespace

Layout LayOutForPipeline(const ir::Dataflow& design, EdgeSets& edges) {
  using enum ir::Argument::Role;
  std::vector<const graphs::Csr*> swept;
  for (const ir::EdgeUse& use : design.host.edges) {
    if (use.pulled) swept.push_back(&edges.Of(use.direction));
  }
  const SlotMap slots(design, edges.VertexCount(), swept);
  const Packing words = RowPacking(design, design.host.word_bits);
  Layout layout{std::vector<Home>(edges.VertexCount()),
                words.BeatsOf(slots.Rows()),
                slots.IsPartitioned(),
                {design.schedule.edge_lanes, slots.Partitions(), design.schedule.sum_bits == ir::kFloat64.bits}};
  const uint32_t lanes = design.schedule.vertex_lanes;
  for (uint32_t pipeline = 0; pipeline < design.schedule.channels; ++pipeline) {
    for (uint32_t position = 0; const graphs::VertexRank vertex : slots.VerticesOf(pipeline)) {
      const uint64_t bit = words.FirstBit(position / lanes) + uint64_t{position % lanes} * design.host.word_bits;
      layout.homes[vertex] = {pipeline, static_cast<uint32_t>(bit / 32)};
      ++position;
    }
  }

  layout.arguments[{kRows, 0, 0}].number = slots.Rows();
  layout.GiveScratch(design, kStates, 0, RowPacking(design, design.host.state_bits).BeatsOf(slots.Rows()));
  layout.GiveScratch(design, kCarries, 0, layout.column_beats);
  LayOutSweeps(design, slots, ir::kNoDirection, nullptr, {}, layout);
  for (const ir::EdgeUse& use : design.host.edges) {
    // Only a graph on chip is pushed.
    if (!use.pulled && slots.IsPartitioned()) continue;
    const graphs::Csr& of_use = edges.Of(use.direction);
    LayOutSweeps(design, slots, static_cast<uint32_t>(use.direction), &of_use, edges.Weights(use, of_use), layout);
  }
  return layout;
}

}  // namespace edgemill::host
