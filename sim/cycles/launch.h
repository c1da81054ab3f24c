#pragma once

#include <vector>

#include "edgemill/ir/type.h"

namespace edgemill::sim::cycles {

// A part of a channel's memory.
struct Range {
  uint64_t address = 0;
  uint32_t beats = 0;
};

// What the controller tells the engines of a sweep. em_sweep_sequencer explains it.
struct Launch {
  struct Pointers {
    uint64_t column = 0;
    Range commands, weights;
    std::vector<Range> lines;  // By share.
  };

  bool is_first = false, loads = false, saves = false, reads_edges = false, reads_weights = false;
  bool half = false, writes_cache = false, in_place = false;
  bool thin = false, notes = false, follows = false, gathers = false, merges = false, resumes = false;
  uint32_t edge_list = 0, tiles = 0, window = 0;
  uint32_t reads_state = 0, writes_state = 0;  // A bit for the variables, and one for the constants.
  std::vector<Pointers> pointers;              // By engine.
  std::vector<ir::Bits> process_held, update_held;

  bool ReadsWhatItWrites() const { return in_place && reads_edges; }
  bool WrittenHalf() const { return half == in_place; }
};

}  // namespace edgemill::sim::cycles
