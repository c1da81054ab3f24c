#include "host/pipeline/blocks.h"

#include <algorithm>
#include <utility>

#include "ir/dataflow/block_descriptor.h"

namespace edgemill::host {
namespace {

// Draining the pipeline between two blocks takes about as long as sweeping this many rows.
constexpr uint32_t kRowsWorthAGap = 256;

struct Rows {
  uint32_t first = 0;
  uint32_t end = 0;
};

struct SourcePartition {
  uint64_t edges = 0;
  std::vector<Rows> runs;
};

uint32_t PartitionSlots(const ir::Schedule& schedule, const SlotMap& slots) {
  return slots.PartitionRows() * schedule.vertex_lanes;
}

std::vector<SourcePartition> FindRuns(const ir::Dataflow& design, const SlotMap& slots, const graphs::Csr& edges) {
  const ir::Schedule& schedule = design.schedule;
  std::vector<SourcePartition> sources(CeilDivide(slots.Rows(), slots.PartitionRows()));
  const uint32_t partition_slots = PartitionSlots(schedule, slots);
  const std::vector<graphs::VertexRank>& vertices = slots.Vertices();
  for (uint32_t row = 0; row < slots.Rows(); row += AlignedRows(design)) {
    const uint32_t end = std::min(slots.Rows(), row + AlignedRows(design));
    for (size_t at = size_t{row} * schedule.vertex_lanes;
         at < std::min(vertices.size(), size_t{end} * schedule.vertex_lanes); ++at) {
      for (uint32_t edge = edges.offsets[vertices[at]]; edge < edges.offsets[vertices[at] + 1]; ++edge) {
        SourcePartition& source = sources[static_cast<uint32_t>(slots.SlotOf(edges.neighbors[edge])) / partition_slots];
        ++source.edges;
        if (source.runs.empty() || source.runs.back().end + kRowsWorthAGap <= row) source.runs.push_back({row});
        source.runs.back().end = end;
      }
    }
  }
  return sources;
}

class BlockPlanner {
 public:
  BlockPlanner(const ir::Dataflow& design, const SlotMap& slots)
      : step_(AlignedRows(design)), carried_(CeilDivide(slots.Rows(), step_)) {}

  // A block ends where rows with a carry meet rows without.
  void AddPartition(uint32_t source, const std::vector<Rows>& runs, bool is_final) {
    blocks_[last_swap_].fill = source;
    last_swap_ = blocks_.size();
    for (const Rows& run : runs) {
      for (uint32_t row = run.first; row < run.end; row += step_) {
        const bool has_carry = carried_[row / step_];
        if (row == run.first || has_carry != blocks_.back().has_carry) {
          blocks_.push_back({row, 0, source, has_carry, is_final, blocks_.size() == last_swap_});
        }
        blocks_.back().rows += std::min(step_, run.end - row);
        carried_[row / step_] = true;
      }
    }
  }

  std::vector<Block> Take() { return std::move(blocks_); }

 private:
  uint32_t step_;
  std::vector<bool> carried_;
  std::vector<Block> blocks_{1};  // The first only fills.
  size_t last_swap_ = 0;
};

std::vector<std::vector<PlacedEdge>> EdgesByPartition(const ir::Schedule& schedule, const SlotMap& slots,
                                                      const graphs::Csr& edges) {
  std::vector<std::vector<PlacedEdge>> partitions(CeilDivide(slots.Rows(), slots.PartitionRows()));
  const uint32_t partition_slots = PartitionSlots(schedule, slots);
  const std::vector<graphs::VertexRank>& vertices = slots.Vertices();
  for (uint32_t position = 0; position < vertices.size(); ++position) {
    for (uint32_t edge = edges.offsets[vertices[position]]; edge < edges.offsets[vertices[position] + 1]; ++edge) {
      const auto slot = static_cast<uint32_t>(slots.SlotOf(edges.neighbors[edge]));
      partitions[slot / partition_slots].push_back({position, slot % partition_slots, edge});
    }
  }
  return partitions;
}

std::span<PlacedEdge> EdgesOf(std::vector<PlacedEdge>& partition, const Block& block, uint32_t lanes) {
  const auto from = [&](uint32_t row) {
    return std::ranges::lower_bound(partition, row * lanes, {}, &PlacedEdge::position);
  };
  return {from(block.first_row), from(block.first_row + block.rows)};
}

void Append(const ir::BlockDescriptor& descriptor, Beats& list) {
  static const int bits = Width(FieldsOf(ir::BlockDescriptor{}));
  const uint64_t bit = 8 * list.Bytes();
  list.Grow(list.beat.Spanned(bits));
  list.PutRecord(bit, descriptor);
}

}  // namespace

std::vector<Block> PlanBlocks(const ir::Dataflow& design, const SlotMap& slots, const graphs::Csr* edges) {
  if (edges == nullptr || !slots.IsPartitioned()) return {{.rows = slots.Rows(), .is_final = true}};
  const std::vector<SourcePartition> sources = FindRuns(design, slots, *edges);
  const auto fullest =
      static_cast<uint32_t>(std::ranges::max_element(sources, {}, &SourcePartition::edges) - sources.begin());
  BlockPlanner planner(design, slots);
  for (auto source = static_cast<uint32_t>(sources.size()); source-- > 0;) {
    if (source != fullest && sources[source].edges != 0) planner.AddPartition(source, sources[source].runs, false);
  }
  planner.AddPartition(fullest, {{0, slots.Rows()}}, true);
  return planner.Take();
}

BlockStreams LayOutBlocks(const ir::Dataflow& design, const SlotMap& slots, const std::vector<Block>& blocks,
                          const graphs::Csr* edges, const EncodedWeights& weights) {
  const uint32_t lanes = design.schedule.vertex_lanes;
  const Packing words = RowPacking(design, design.host.word_bits);
  const Packing states = RowPacking(design, design.host.state_bits);
  BlockStreams streams{EdgeLines(design), {design.target.beat}};
  EdgeLines& lines = streams.lines;
  std::vector<std::vector<PlacedEdge>> partitions;
  if (edges != nullptr && !design.host.saved_fields.empty()) lines.places.resize(edges->EdgeCount());
  if (edges != nullptr) partitions = EdgesByPartition(design.schedule, slots, *edges);
  for (const Block& block : blocks) {
    const uint32_t fill_row = block.fill.value_or(0) * slots.PartitionRows();
    const uint32_t fill_rows = block.fill ? std::min(slots.PartitionRows(), slots.Rows() - fill_row) : 0;
    // clang-format off
    ir::BlockDescriptor descriptor{
        .first_row = block.first_row, .rows = block.rows,
        .state_offset = states.BeatsOf(block.first_row), .state_beats = states.BeatsOf(block.rows),
        .word_offset = words.BeatsOf(block.first_row), .word_beats = words.BeatsOf(block.rows),
        .offsets_offset = lines.offsets.Count(),
        .neighbor_offset = lines.neighbors.Count(), .weight_offset = lines.weights.Count(),
        .fill_offset = words.BeatsOf(fill_row), .fill_beats = words.BeatsOf(fill_rows), .fill_rows = fill_rows,
        .has_carry = block.has_carry, .is_final = block.is_final, .swaps = block.swaps};
    // clang-format on
    if (edges != nullptr)
      lines.AddBlock(block.first_row, block.rows, EdgesOf(partitions[block.source], block, lanes), weights);
    descriptor.neighbor_beats = lines.neighbors.Count() - descriptor.neighbor_offset;
    descriptor.weight_beats = lines.weights.Count() - descriptor.weight_offset;
    Append(descriptor, streams.list);
  }
  return streams;
}

}  // namespace edgemill::host
