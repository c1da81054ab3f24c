#pragma once

#include <algorithm>
#include <bit>
#include <optional>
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
  Resources controller;  // What using the channel, or its port of a switch, takes of that die.
};

// The switch through which each of HBM's ports reaches every pseudo-channel. Its segments lie in a row.
struct HbmSwitch {
  uint32_t segment_channels = 4;
  uint32_t lateral_links = 2;  // Between neighbouring segments, each way. Each is as fast as a channel.
  double hop_ns = 0;           // What each border between segments adds to a round trip.
  double round_trip_ns = 0;    // From a port to an open row of its own segment, and back.
};

// The channels that one of a design's AXI masters reaches, as one range of addresses.
struct Reach {
  uint32_t first = 0;  // Its port is this one's.
  uint32_t count = 1;
};

// Behind a switch, the masters share out all the channels in order; those that are over go to the earlier ones, as
// an engine's first holds most. Without a switch each has one.
inline std::vector<Reach> ShareOut(uint32_t masters, uint32_t switched_channels) {
  const uint32_t channels = std::max(masters, switched_channels);
  std::vector<Reach> reaches;
  for (uint32_t master = 0; master < masters; ++master) {
    const uint32_t first = CeilDivide(master * channels, masters);
    reaches.push_back({first, CeilDivide((master + 1) * channels, masters) - first});
  }
  return reaches;
}

// All that the compiler knows of the hardware that it builds for.
struct Target {
  Beat beat;
  std::vector<Channel> channels;
  std::optional<HbmSwitch> hbm;
  std::vector<Resources> dies;  // What the shell leaves of each.
  double border_wires = 0;      // Between neighbouring dies; 0 for no limit.

  uint32_t SwitchedChannels() const { return hbm ? static_cast<uint32_t>(channels.size()) : 0; }
  std::vector<Reach> Reaches(uint32_t masters) const { return ShareOut(masters, SwitchedChannels()); }
  uint64_t BytesOf(Reach reach) const { return reach.count * channels[reach.first].bytes; }
  std::string NameOf(Reach reach) const {
    if (reach.count == 1) return channels[reach.first].name;
    return "HBM[" + std::to_string(reach.first) + ":" + std::to_string(reach.first + reach.count - 1) + "]";
  }
  // The channels behind a switch all lie on one.
  uint32_t DieOfMaster(uint32_t master) const { return channels[master].die; }

  // What a design with so many masters may take of a die and still be expected to route.
  Resources Budget(uint32_t die, uint32_t masters) const {
    Resources left = dies[die];
    for (uint32_t master = 0; master < masters; ++master)
      left += (DieOfMaster(master) == die ? -1 : 0) * channels[master].controller;
    const auto share = [](double part, double whole) { return part * std::max(whole, 0.0); };
    return {share(0.7, left.lut), share(0.7, left.ff), share(0.8, left.bram36), share(0.8, left.uram),
            share(0.8, left.dsp)};
  }
};

}  // namespace edgemill::target
