#include "host/layout/layout.h"

#include "host/pipeline/blocks.h"

namespace edgemill::host {
namespace {

void LayOutSweeps(const ir::Dataflow& design, const SlotMap& slots, uint32_t direction, const graphs::Csr* edges,
                  const EncodedWeights& weights, Layout& layout) {
  using enum ir::Argument::Role;
  const std::vector<Block> blocks = PlanBlocks(design, slots, edges);
  layout.arguments[{kBlockCount, direction, 0}].number = blocks.size();
  auto [lines, list] = LayOutBlocks(design, slots, blocks, edges, weights);
  layout.arguments[{kOffsets, direction, 0}].buffer = std::move(lines.offsets);
  layout.arguments[{kBlocks, direction, 0}].buffer = std::move(list);
  if (edges != nullptr && design.host.record_bits != 0) {
    layout.arguments[{kRecordBeats, direction, 0}].number =
        uint64_t{lines.neighbors.Count()} * design.host.record_bits / 32;
    layout.edge_places[static_cast<ir::Direction>(direction)] = std::move(lines.places);
  }
  layout.Give(kNeighbors, kNeighborBeats, direction, 0, std::move(lines.neighbors));
  layout.Give(kWeights, kWeightBeats, direction, 0, std::move(lines.weights));
}

}  // namespace

Layout LayOutForPipeline(const ir::Dataflow& design, EdgeSets& edges) {
  using enum ir::Argument::Role;
  std::vector<const graphs::Csr*> swept;
  for (const ir::EdgeUse& use : design.host.edges) swept.push_back(&edges.Of(use.direction));
  const SlotMap slots(design, edges.VertexCount(), swept);
  const Packing words = RowPacking(design, design.host.word_bits);
  Layout layout{std::vector<Home>(edges.VertexCount()),
                words.BeatsOf(slots.Rows()),
                slots.IsPartitioned(),
                {design.schedule.edge_lanes, slots.Partitions(), design.schedule.sum_bits == ir::kFloat64.bits}};
  for (uint32_t slot = 0; slot < edges.VertexCount(); ++slot)
    layout.homes[slots.Vertices()[slot]] = {.word = WordOfSlot(design, slot)};

  layout.arguments[{kRows, 0, 0}].number = slots.Rows();
  layout.GiveScratch(design, kStates, 0, RowPacking(design, design.host.state_bits).BeatsOf(slots.Rows()));
  layout.GiveScratch(design, kCarries, 0, layout.column_beats);
  LayOutSweeps(design, slots, ir::kNoDirection, nullptr, {}, layout);
  for (const ir::EdgeUse& use : design.host.edges) {
    const graphs::Csr& of_use = edges.Of(use.direction);
    LayOutSweeps(design, slots, static_cast<uint32_t>(use.direction), &of_use, edges.Weights(use, of_use), layout);
  }
  return layout;
}

}  // namespace edgemill::host
