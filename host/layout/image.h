#pragma once

#include <vector>

#include "edgemill/ir/dataflow/dataflow.h"
#include "edgemill/ir/execution.h"
#include "edgemill/ir/reference/tolerance.h"
#include "edgemill/sim/host/beats.h"
#include "edgemill/sim/host/slots.h"

namespace edgemill::sim {

// What the host gives for one argument: a number, or the contents of the buffer that it points to.
struct ArgumentValue {
  ir::Bits number = 0;
  Beats buffer;
};

// A run laid out for a design. The layout depends on the graph's edges alone, never on a parameter.
struct Image {
  SlotMap slots;
  std::vector<ArgumentValue> arguments;  // Parallel to the design's.
};

// Throws UserError, with the sizes, if no layout of such a graph could fit the board's memory.
void CheckCapacity(const ir::Dataflow& design, const ir::Board& board, uint64_t vertices, uint64_t edges);

// Throws UserError if this layout does not.
Image BuildImage(const ir::Dataflow& design, const ir::Board& board, const graphs::Graph& graph,
                 const ir::Inputs& inputs);

// The output properties by vertex rank, from an image whose saved columns have been read back.
std::map<ir::PropertyId, std::vector<ir::Bits>> SavedProperties(const ir::Dataflow& design, const Image& image);

// How the design will group the terms of its reductions over this layout.
ir::Grouping GroupingOf(const ir::Dataflow& design, const Image& image);

}  // namespace edgemill::sim
