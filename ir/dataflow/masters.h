#pragma once

#include "ir/dataflow/engine_facts.h"
#include "ir/dataflow/line_format.h"
#include "ir/schedule/geometry.h"
#include "target/target.h"

namespace edgemill::ir {

// Which of a scheduled engine's AXI masters carries what, numbered within the engine. The beats of the lines are dealt
// in turn to the last few. Every other stream keeps to one, and those that run together lie apart where they can.
struct Masters {
  Masters(const Schedule& schedule, target::Beat beat) : count(schedule.masters), of_lines(count) {
    if (count == 1) return;
    // Then each bank of the line queue, whose row holds a line of the widest words, is only ever written by one.
    while (kMostPlanes * Geometry(schedule).LineBits(kPlaneBits) / beat.bits % of_lines != 0) --of_lines;
  }

  uint32_t OfLines(uint32_t share) const { return count - of_lines + share; }

  // Whether it is read or written. The sources are the words that the last sweep wrote.
  uint32_t Of(Stream stream) const {
    switch (stream) {
      case Stream::kWords:
      case Stream::kSources: return 1 % count;
      case Stream::kRuns:
      case Stream::kVariables: return 2 % count;
      case Stream::kConstants: return count > 3 ? 3 : 1 % count;
      default: return 0;
    }
  }

  uint32_t count;
  uint32_t of_lines;
};

// Of the words, the variables and the constants.
constexpr Stream VertexStream(uint32_t number) {
  return static_cast<Stream>(static_cast<uint32_t>(Stream::kWords) + number);
}

}  // namespace edgemill::ir
