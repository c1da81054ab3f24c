#pragma once

#include <cstdint>

#include "ir/dataflow/record.h"

namespace edgemill::ir {

// What the host tells em_block_sequencer of one block. That template's `block_*` ports explain the fields.
struct BlockDescriptor {
  uint32_t first_row, rows;
  uint32_t state_offset, state_beats, word_offset, word_beats, offsets_offset;
  uint32_t neighbor_offset, neighbor_beats, weight_offset, weight_beats;
  uint32_t fill_offset, fill_beats, fill_rows;
  uint32_t has_carry, is_final, swaps;

  // Calls `visit(name, bits, value)` for each field, from bit 0 up. A value is cut to its bits.
  void Visit(auto visit) const {
    // clang-format off
    visit("first_row", 32, first_row);               visit("rows", 32, rows);
    visit("state_offset", 32, state_offset);         visit("state_beats", 32, state_beats);
    visit("word_offset", 32, word_offset);           visit("word_beats", 32, word_beats);
    visit("neighbor_offset", 32, neighbor_offset);   visit("neighbor_beats", 32, neighbor_beats);
    visit("weight_offset", 32, weight_offset);       visit("weight_beats", 32, weight_beats);
    visit("fill_offset", 32, fill_offset);           visit("fill_beats", 32, fill_beats);
    visit("fill_rows", 32, fill_rows);               visit("offsets_offset", 32, offsets_offset);
    visit("has_carry", 1, has_carry);                visit("is_final", 1, is_final);
    visit("swaps", 1, swaps);
    // clang-format on
  }
};

}  // namespace edgemill::ir
