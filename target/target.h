#pragma once

#include <bit>
#include <string>
#include <vector>

#include "support/arithmetic.h"
#include "target/rams.h"

namespace edgemill::target {

// What a memory port moves in one cycle.
struct Beat {
  int bits = 512;

  int Bytes() const { return bits / 8; }
  int Words() const { return bits / 32; }
  // As em_unpacker has it: a beat holds the largest power of two of items that fits, and a wider item takes whole
  // beats.
  int Holds(int item_bits) const { return 2 * item_bits > bits ? 1 : bits / std::bit_ceil<unsigned>(item_bits); }
  int Spanned(int item_bits) const { return CeilDivide(item_bits, bits); }
};

struct Channel {
  std::string name;  // As the vendor's linker knows it.
  uint64_t bytes = 0;
  uint32_t die = 0;
};

// All that the compiler knows of the hardware that it builds for.
struct Target {
  Beat beat;
  std::vector<Channel> channels;
  std::vector<Resources> dies;  // What the shell leaves of each.
  const RamKind* block_ram = &kRamb36;
  const RamKind* ultra_ram = &kUram288;

  const RamKind& Ram(bool ultra) const { return *(ultra ? ultra_ram : block_ram); }
};

}  // namespace edgemill::target
