#pragma once

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "support/arithmetic.h"
#include "target/resources.h"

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
  Resources controller;  // What using the channel takes of that die.
};

// All that the compiler knows of the hardware that it builds for.
struct Target {
  Beat beat;
  std::vector<Channel> channels;
  std::vector<Resources> dies;  // What the shell leaves of each.

  // What a design on the first `used` channels may take of a die and still be expected to route.
  Resources Budget(uint32_t die, uint32_t used) const {
    Resources left = dies[die];
    for (uint32_t channel = 0; channel < used; ++channel)
      left += (channels[channel].die == die ? -1 : 0) * channels[channel].controller;
    const auto share = [](double part, double whole) { return part * std::max(whole, 0.0); };
    return {share(0.7, left.lut), share(0.7, left.ff), share(0.8, left.bram36), share(0.8, left.uram),
            share(0.8, left.dsp)};
  }
};

}  // namespace edgemill::target
