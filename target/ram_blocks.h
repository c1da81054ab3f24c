#pragma once

#include <cstdint>

namespace edgemill::target {

// The parameters of an em_ram.
struct RamShape {
  int part_bits = 1;
  int parts = 1;
  uint32_t depth = 1;
};

// What Yosys makes of an em_ram.
struct RamMapping {
  double blocks = 0;    // URAM288 or RAMB36.
  uint32_t ranges = 1;  // Of addresses, between which a multiplexer chooses.
  uint32_t width = 1;   // Of each block's words.
};

bool SuitsUltraRam(const RamShape& shape);
RamMapping MapRam(const RamShape& shape, bool ultra);

// How many URAM288 or RAMB36 blocks synthesis makes of it.
double UltraRamBlocks(const RamShape& shape);
double BlockRamBlocks(const RamShape& shape);
double FifoBlocks(int width, uint32_t depth);

}  // namespace edgemill::target
