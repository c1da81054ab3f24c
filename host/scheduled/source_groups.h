#pragma once

#include "host/layout/edge_sets.h"
#include "ir/dataflow/dataflow.h"

namespace edgemill::host {

// Reorders the vertices within each tile so that those which the same tiles read lie together, and a tile can skip
// the others. `order` has the busiest first. `tiles` gives about which tile each vertex will be in, from 0 for the
// busiest; those with no terms come last, with a number of their own.
void GroupSources(const ir::Dataflow& design, EdgeSets& edges, const std::vector<uint16_t>& tiles,
                  std::vector<graphs::VertexRank>& order);

}  // namespace edgemill::host
