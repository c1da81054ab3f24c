#pragma once

#include "host/layout/layout.h"
#include "host/scheduled/tiles.h"

namespace edgemill::host {

// Adds what a design with frontiers needs to a layout that is otherwise whole.
void LayOutThinSweeps(const ir::Dataflow& design, EdgeSets& edges, const Placement& placement,
                      const std::vector<Tile>& tiles, Layout& layout);

}  // namespace edgemill::host
