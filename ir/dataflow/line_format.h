// What the host tells the scheduled engine. The templates that read these records explain their fields.
#pragma once

#include <cstdint>

#include "ir/dataflow/record.h"

namespace edgemill::ir {

// A line has a word for each lane, cut into planes as em_line_decoder has it.
constexpr int kPlaneBits = 4;
constexpr uint32_t kLeastPlanes = 4;
constexpr uint32_t kMostPlanes = 8;
constexpr int kSelectBits = 6;
constexpr int OffsetBits(uint32_t planes) { return (kPlaneBits * static_cast<int>(planes) - kSelectBits) / 2; }

// Above the selects, a word has five bits of either offset, and each further plane two more of either.
constexpr uint32_t UpperPlanes(uint32_t offset) {
  const uint32_t high = offset >> 5;
  return (high & 3) << 16 | (high & 12) << 18 | (high & 48) << 20 | (high & 192) << 22;
}
constexpr uint32_t SourceField(uint32_t offset) { return (offset & 31) << kSelectBits | UpperPlanes(offset); }
constexpr uint32_t DestinationField(uint32_t offset) {
  return (offset & 31) << (kSelectBits + 5) | UpperPlanes(offset) << 2;
}

constexpr uint32_t UpperOffset(uint32_t word) {
  return (word >> 16 & 3) << 5 | (word >> 20 & 3) << 7 | (word >> 24 & 3) << 9 | (word >> 28 & 3) << 11;
}
constexpr uint32_t SourceOffset(uint32_t word) { return (word >> kSelectBits & 31) | UpperOffset(word); }
constexpr uint32_t DestinationOffset(uint32_t word) {
  return (word >> (kSelectBits + 5) & 31) | UpperOffset(word >> 2);
}

// For em_line_sequencer.
struct LineCommand {
  enum class Kind : uint8_t { kPadding, kLines, kOwnLines, kLoad, kAwait };

  static constexpr int kBits = 64;
  static constexpr uint32_t kMostLines = 0xffff;

  Kind kind = Kind::kPadding;
  uint32_t count = 0;
  uint32_t source_row = 0;
  uint32_t destination_row = 0;
  uint32_t extra_planes = 0;
  bool buffer = false, opens = false, closes = false, last = false;

  // Calls `visit(name, bits, field)` for each, from bit 0 up. A value is cut to its bits.
  void Visit(auto visit) {
    // clang-format off
    visit("count", 16, count);               visit("source_row", 16, source_row);
    visit("destination_row", 16, destination_row);
    visit("kind", 3, kind);
    visit("extra_planes", 3, extra_planes);  visit("buffer", 1, buffer);
    visit("opens", 1, opens);                visit("closes", 1, closes);
    visit("last", 1, last);
    // clang-format on
  }
};

// For em_drain.
struct DrainRun {
  static constexpr int kBits = 32;
  static constexpr uint32_t kMostSteps = 0x7ff;

  int vertex_lanes = 0;  // The width of `ends`.
  uint32_t steps = 0;
  uint32_t ends = 0;
  bool buffered = false, buffer = false, opens = false, closes = false, last = false;

  void Visit(auto visit) {
    // clang-format off
    visit("steps", 11, steps);    visit("buffered", 1, buffered);  visit("buffer", 1, buffer);
    visit("opens", 1, opens);     visit("closes", 1, closes);      visit("last", 1, last);
    visit("ends", vertex_lanes, ends);
    // clang-format on
  }
};

}  // namespace edgemill::ir
