#pragma once

#include <functional>

#include "host/layout/beats.h"
#include "host/scheduled/phases.h"

namespace edgemill::host {

// What one engine reads in a sweep of the edges in one direction.
struct EdgeStreams {
  Beats commands;
  Beats lines;
  Beats weights;
};

// Is told how many more edges have been packed.
using PackingProgress = std::function<void(uint64_t)>;

// Uses up the engine's routes.
EdgeStreams PackEdges(const ir::Dataflow& design, const std::vector<Tile>& tiles, std::vector<Phase>& phases,
                      uint32_t engine, const EncodedWeights& weights, bool is_partitioned,
                      const PackingProgress& progress);

}  // namespace edgemill::host
