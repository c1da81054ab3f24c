#pragma once

#include <vector>

#include "host/scheduled/tiles.h"

namespace edgemill::host {

// A place in a RAM that has a bank for each lane.
struct Cell {
  static constexpr uint32_t kBanks = 64;

  uint32_t index = 0;

  static Cell At(uint32_t row, uint32_t bank) { return {row * kBanks + bank}; }
  uint32_t Row() const { return index / kBanks; }
  uint32_t Bank() const { return index % kBanks; }
  bool operator==(const Cell&) const = default;
};

// An edge on its way into a line.
struct Route {
  Cell source;        // Its row counts from its phase's first.
  Cell destination;   // Its row counts from its tile's first.
  uint32_t edge = 0;  // Where its weight is.
};

// The edges into one tile from as many sources as the source store holds. All engines go through the same phases.
struct Phase {
  uint32_t tile = 0;
  bool is_own = false;     // Its routes bring each piece its own vertex's value.
  uint32_t first_row = 0;  // Of the sources.
  uint32_t rows = 0;
  std::vector<std::vector<Route>> routes;  // By engine, and then by falling source row.
};

// From one engine up to another.
struct Engines {
  uint32_t first, end;
};

// By tile, and then with the busiest sources first. A tile with no edges has none. Only the `routed` engines get their
// routes.
std::vector<Phase> PlanPhases(const ir::Geometry& geometry, const Placement& placement, const std::vector<Tile>& tiles,
                              const graphs::Csr& readers, bool reads_vertex, bool is_partitioned, Engines routed);

}  // namespace edgemill::host
