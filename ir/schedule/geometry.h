#pragma once

#include <array>
#include <bit>
#include <optional>

#include "ir/schedule/schedule.h"
#include "support/arithmetic.h"

namespace edgemill::ir {

// The radices of a butterfly's three stages, highest digit first.
using Radices = std::array<uint32_t, 3>;

// None if three stages of four-way choices cannot join so many lanes.
constexpr std::optional<Radices> ButterflyFor(uint32_t lanes) {
  Radices radices{};
  for (int stage = 2; stage >= 0; --stage) {
    for (radices[stage] = 4; lanes % radices[stage] != 0;) --radices[stage];
    lanes /= radices[stage];
  }
  return lanes == 1 ? std::optional(radices) : std::nullopt;
}

// A thin sweep finds a step's row of accumulators by a shift.
constexpr bool CanSweepThinly(uint32_t edge_lanes, uint32_t vertex_lanes) {
  return std::has_single_bit(edge_lanes / vertex_lanes);
}

// How the scheduled engine's slots lie in its RAMs. Each engine numbers its own slots in the order of the drain, which
// takes a step of `vertex_lanes` in a cycle.
struct Geometry {
  // So many steps, or rows of the source store, fill whole beats whatever their width.
  static constexpr uint32_t kAlignment = 8;
  static constexpr uint32_t kMostRows = 1 << 15;  // Of a RAM, so that a command can count them.

  explicit Geometry(const Schedule& schedule)
      : engines(schedule.channels),
        lanes(schedule.edge_lanes),
        vertex_lanes(schedule.vertex_lanes),
        radices(ButterflyFor(lanes).value()),
        source_rows(RoundUp(CeilDivide(schedule.chip_vertices, lanes), kAlignment)),
        tile_rows(std::max(2U, CeilDivide(schedule.tile_vertices, lanes * engines))) {}

  uint32_t StepsInTileRow() const { return lanes / vertex_lanes; }
  uint32_t StepsInSourceRow() const { return lanes / (engines * vertex_lanes); }
  uint32_t StepsOnChip() const { return source_rows * StepsInSourceRow(); }
  // The steps of a thin sweep's window, which lies in the first buffer of accumulators.
  uint32_t WindowSteps() const { return std::bit_floor(tile_rows * StepsInTileRow()); }
  // Of the second buffer of accumulators: one block RAM deep.
  uint32_t SmallRows() const { return std::min(tile_rows, 1024U); }

  uint32_t SourceRow(uint32_t slot) const { return slot / (lanes / engines); }
  uint32_t SourceBank(uint32_t engine, uint32_t slot) const {
    return (slot / vertex_lanes % StepsInSourceRow() * engines + engine) * vertex_lanes + slot % vertex_lanes;
  }

  // What a step takes in memory, or a line's plane or weights, with so many bits in each lane.
  int StepBits(int bits) const { return Padded(static_cast<int>(vertex_lanes) * bits); }
  int LineBits(int bits) const { return Padded(static_cast<int>(lanes) * bits); }
  static int Padded(int bits) { return RoundUp(bits, 64); }

  uint32_t engines;
  uint32_t lanes;
  uint32_t vertex_lanes;
  Radices radices;
  uint32_t source_rows;  // Of each half of the source store.
  uint32_t tile_rows;    // Of the first buffer of accumulators.
};

}  // namespace edgemill::ir
