#include "host/pipeline/edge_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"

namespace edgemill::host {
namespace {

// Appends lines of equal fields to a buffer.
class LineWriter {
 public:
  LineWriter(Beats& beats, uint64_t lines, uint32_t lanes, int field_bits)
      : beats_(beats),
        packing_(beats.beat, lanes, field_bits),
        field_bits_(field_bits),
        base_(beats.words.size() * 32),
        bit_(base_) {
    beats.Grow(packing_.BeatsOf(lines));
  }

  void StartLine(uint64_t line) { bit_ = base_ + packing_.FirstBit(line); }

  void Append(ir::Bits value) {
    beats_.Put(bit_, value);
    bit_ += field_bits_;
  }

 private:
  Beats& beats_;
  Packing packing_;
  int field_bits_;
  uint64_t base_;
  uint64_t bit_;
};

// Of a vertex's next few edges, brings forward the one whose bank has rested longest.
class BankSpreader {
 public:
  explicit BankSpreader(const ir::Schedule& schedule) : last_use_(schedule.banks), rest_(schedule.banks * 3 / 4) {}

  void ChooseNext(std::span<PlacedEdge> edges) {
    constexpr size_t kLookahead = 64;
    const auto last_use = [&](const PlacedEdge& edge) -> uint64_t& {
      return last_use_[edge.slot & (last_use_.size() - 1)];
    };
    size_t best = 0;
    for (size_t i = 1; i < std::min(edges.size(), kLookahead) && edges[i].position == edges[0].position; ++i) {
      if (last_use(edges[best]) + rest_ <= now_) break;
      if (last_use(edges[i]) < last_use(edges[best])) best = i;
    }
    std::swap(edges[0], edges[best]);
    last_use(edges[0]) = ++now_;
  }

 private:
  std::vector<uint64_t> last_use_;
  uint64_t rest_;
  uint64_t now_ = 0;
};

}  // namespace

void EdgeLines::AddBlock(uint32_t first_row, uint32_t rows, std::span<PlacedEdge> edges,
                         const EncodedWeights& edge_weights) {
  const ir::Schedule& schedule = design_->schedule;
  const uint64_t lines = CeilDivide(edges.size(), schedule.edge_lanes);
  const auto needed = static_cast<uint32_t>(std::bit_width(lines + 1) + schedule.LaneBits());
  if (needed > schedule.offset_bits) {
    throw UserError(fmt::format("a channel's {} edges need offset_bits={}, but the design has {}", edges.size(), needed,
                                schedule.offset_bits));
  }
  for (size_t i = 0; !places.empty() && i < edges.size(); ++i)
    places[edges[i].edge] = static_cast<uint32_t>(neighbors.words.size() + i);
  LineWriter neighbor_writer(neighbors, lines, schedule.edge_lanes, static_cast<int>(schedule.id_bits));
  LineWriter weight_writer(weights, lines, schedule.edge_lanes, edge_weights.bits);
  BankSpreader spreader(schedule);
  size_t word = offsets.words.size();
  offsets.Grow(RowPacking(*design_, 32).BeatsOf(rows));
  uint32_t line = 0;
  uint32_t lane = 0;
  for (uint32_t position = first_row * schedule.vertex_lanes; word < offsets.words.size(); ++position) {
    for (; !edges.empty() && edges.front().position == position; edges = edges.subspan(1)) {
      if (schedule.reorder == On) spreader.ChooseNext(edges);
      neighbor_writer.Append(edges.front().slot);
      if (edge_weights.bits != 0) weight_writer.Append(edge_weights.values[edges.front().edge]);
      if (++lane < schedule.edge_lanes) continue;
      lane = 0;
      neighbor_writer.StartLine(++line);
      weight_writer.StartLine(line);
    }
    offsets.words[word++] = line << schedule.LaneBits() | lane;
  }
}

}  // namespace edgemill::host
