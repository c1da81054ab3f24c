// Plays an image through the scheduled engine's data path, with vertices in place of values. It knows the formats from
// the templates' text alone, and shares no code with the layout.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "host/layout/image.h"

namespace edgemill::test {

// A neighbour, the vertex that reads it, and the edge's encoded weight.
using Term = std::tuple<uint32_t, uint32_t, ir::Bits>;

struct Decoded {
  std::vector<Term> terms;  // Sorted.
  uint64_t lines = 0;       // Of the engine that has most.
  std::string fault;        // The first rule that the image breaks, if any.
};

Decoded Decode(const ir::Dataflow& design, const host::Image& image, ir::Direction direction);

}  // namespace edgemill::test
