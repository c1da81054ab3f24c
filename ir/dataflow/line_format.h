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

  // Calls `visit(name, bits, value)` for each field, from bit 0 up. A value is cut to its bits.
  void Visit(auto visit) const {
    // clang-format off
    visit("count", 16, count);               visit("source_row", 16, source_row);
    visit("destination_row", 16, destination_row);
    visit("kind", 3, static_cast<uint32_t>(kind));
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

  void Visit(auto visit) const {
    // clang-format off
    visit("steps", 11, steps);    visit("buffered", 1, buffered);  visit("buffer", 1, buffer);
    visit("opens", 1, opens);     visit("closes", 1, closes);      visit("last", 1, last);
    visit("ends", vertex_lanes, ends);
    // clang-format on
  }
};

}  // namespace edgemill::ir
