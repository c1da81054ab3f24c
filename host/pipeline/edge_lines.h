#pragma once

#include <span>
#include <vector>

#include "host/layout/beats.h"
#include "host/layout/edge_sets.h"

namespace edgemill::host {

// An edge on its way into a line.
struct PlacedEdge {
  uint32_t position = 0;  // The slot of its vertex.
  uint32_t slot = 0;      // Of its neighbour, within the neighbour's partition.
  uint32_t edge = 0;      // In the graph.
};

// The edges in one direction as the pipeline streams them, block after block.
class EdgeLines {
 public:
  explicit EdgeLines(const ir::Dataflow& design)
      : offsets{design.target.beat}, neighbors(offsets), weights(offsets), design_(&design) {}

  // Appends the edges of some rows, each stream from a new beat. `edges` ascend by position; the order within a vertex
  // may be changed.
  void AddBlock(uint32_t first_row, uint32_t rows, std::span<PlacedEdge> edges, const EncodedWeights& edge_weights);

  Beats offsets;  // Where each vertex's edges end, as {line, lane}: with 2^k lanes, plain CSR offsets.
  Beats neighbors;
  Beats weights;
  std::vector<uint32_t> places;  // By edge, if it has been given a size: the word of `neighbors` that the edge has.

 private:
  const ir::Dataflow* design_;
};

}  // namespace edgemill::host
