// The lists of edges that thin sweeps follow. The templates in templates/frontier/ explain their use.
#pragma once

#include <bit>
#include <cstdint>

#include "ir/program.h"

namespace edgemill::ir {

// A list for each vertex. A push follows those of the vertices that read it, and a gather those that it reads.
struct EdgeList {
  Direction direction = Direction::kIn;  // Of the sweeps that it serves.
  bool gathers = false;
  bool reads_vertex = false;  // A push whose terms read their destinations.
  bool rounds = false;        // The order of its terms can change their total.

  bool operator==(const EdgeList&) const = default;
};

constexpr int kEntryBits = 21;
constexpr int kListFirstBits = 28;
constexpr int kListCountBits = 16;  // The largest count stands for a list that is too long.

// Of each engine.
constexpr uint32_t kMarks = 1 << 15;
// The vertices that each vertex lane can list.
constexpr uint32_t kListRows = 2048;

// A slot's tile counts from 1, and is 0 if it holds no vertex. This one stands for the last, and so for them all.
constexpr int kTileBits = 8;
constexpr uint32_t kAllTiles = 255;

// As em_list_reader has it.
struct PacketFormat {
  uint32_t vertex_lanes, engines;
  int weight_bits;  // 0 for none.

  int EngineBit() const { return static_cast<int>(vertex_lanes) * kEntryBits; }
  int WeightBit() const { return EngineBit() + std::max(1, static_cast<int>(std::bit_width(engines - 1))); }
  int Bits() const { return static_cast<int>(std::bit_ceil(WeightBit() + vertex_lanes * weight_bits)); }
};

}  // namespace edgemill::ir
