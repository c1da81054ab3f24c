#pragma once

#include <vector>

#include "host/scheduled/placement.h"
#include "ir/dataflow/line_format.h"

namespace edgemill::host {

// Rows of slots that lie in one buffer of accumulators while their edges are swept.
struct Tile {
  uint32_t first_row = 0;
  uint32_t rows = 0;
  bool buffer = false;
};

// In the order of sweeping and draining, and never none. The rows before the first have no edges. On chip, they are cut
// so that each tile's drain hides behind the next one's edges.
std::vector<Tile> CutTiles(const ir::Dataflow& design, const Placement& placement, bool is_partitioned);

// By engine.
std::vector<std::vector<ir::DrainRun>> DrainRuns(const ir::Geometry& geometry, const Placement& placement,
                                                 const std::vector<Tile>& tiles);

}  // namespace edgemill::host
