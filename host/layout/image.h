#pragma once

#include <vector>

#include "host/layout/layout.h"
#include "ir/dataflow/dataflow.h"
#include "ir/execution.h"
#include "reference/tolerance.h"
#include "target/board.h"

namespace edgemill::host {

// A run laid out for a design. The layout depends on the graph's edges alone, never on a parameter.
struct Image {
  std::vector<Home> homes;               // By vertex.
  reference::Grouping grouping;          // How the design will group the terms of its reductions.
  bool is_partitioned = false;           // The vertices stay in DRAM.
  std::vector<ArgumentValue> arguments;  // Parallel to the design's.
  decltype(Layout::edge_places) edge_places;
  uint32_t column_beats = 0;
};

// What any layout of such a graph takes of the board's memory.
uint64_t LeastImageBytes(const ir::Dataflow& design, uint64_t vertices, uint64_t edges);

// Throws UserError, with the sizes, if no layout of such a graph could fit the board's memory.
void CheckCapacity(const ir::Dataflow& design, const target::Board& board, uint64_t vertices, uint64_t edges);

// Throws UserError if this layout does not.
Image BuildImage(const ir::Dataflow& design, const target::Board& board, const graphs::Graph& graph,
                 const ir::Inputs& inputs);

// The output properties, as in ir::Results, from an image whose results have been read back.
std::map<ir::PropertyId, std::vector<ir::Bits>> SavedProperties(const ir::Dataflow& design, const Image& image);

}  // namespace edgemill::host
