#pragma once

#include <array>

#include "host/scheduled/phases.h"
#include "ir/dataflow/line_format.h"
#include "sim/cycles/setting.h"

namespace edgemill::sim::cycles {

struct Line {
  template <typename T>
  using ByEdge = std::array<T, host::Cell::kBanks>;

  uint32_t edges = 0;
  ByEdge<uint32_t> cells, slots;  // Of the sources, and of the destinations.
  ByEdge<ir::Bits> weights;
};

// em_line_decoder and em_butterfly: reads an engine's lines and weights round and round, and finds their edges.
class LineDecoder {
 public:
  explicit LineDecoder(const Setting& setting);

  void Open(const Launch::Pointers& pointers);
  // The source store holds the rows from `source_row` on, and the accumulators the slots from `first_slot` on.
  const Line& Next(const ir::LineCommand& command, uint32_t source_row, uint32_t first_slot);

 private:
  const uint32_t* TakeWords(uint32_t count);

  const Setting& setting_;
  // By stage of the butterfly, position and select: the position that it takes its value from.
  std::array<Line::ByEdge<std::array<uint8_t, 4>>, 3> inputs_{};
  std::vector<const host::Beats*> shares_;
  const host::Beats* weights_ = nullptr;
  size_t next_share_word_ = 0;
  // What has been gathered from the shares: less than a line, and then beats from each.
  std::array<uint32_t, 4 * host::Cell::kBanks> gathered_{};
  uint32_t first_word_ = 0, end_word_ = 0;
  uint64_t next_weight_bit_ = 0;
  Line line_;
};

}  // namespace edgemill::sim::cycles
