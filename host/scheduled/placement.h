#pragma once

#include <vector>

#include "host/layout/edge_sets.h"
#include "ir/dataflow/dataflow.h"
#include "ir/schedule/geometry.h"

namespace edgemill::host {

// A vertex's slots. A hub has several pieces, so that its terms need not wait for one accumulator.
struct Place {
  uint32_t slot = 0;  // Of its last piece, which holds the vertex itself.
  uint16_t engine = 0;
  uint16_t pieces = 1;
};

// What a row of accumulators takes in one sweep, on all engines.
struct RowLoad {
  uint64_t terms = 0;
  uint32_t longest_piece = 0;
};

struct Placement {
  std::vector<Place> places;   // By vertex.
  uint32_t piece_stride = 0;   // From each of a hub's slots to the next.
  std::vector<RowLoad> rows;   // Every engine has all their slots.
  uint32_t longest_chain = 0;  // The most combinations between a term and its vertex's total.
  uint32_t most_terms = 0;     // Of any vertex.
  uint32_t granule = 1;        // The steps that share a mark, in a design with frontiers. The rows hold whole granules.

  uint32_t SlotOf(const Place& place, uint32_t piece) const { return place.slot - piece * piece_stride; }
};

// Vertices that read no neighbour come first, and then the others by rising degree, so that the busiest lie close
// together. The engines, and within each the banks, get about as many edges each.
Placement PlaceVertices(const ir::Dataflow& design, EdgeSets& edges);

}  // namespace edgemill::host
