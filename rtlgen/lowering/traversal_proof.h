#pragma once

#include <optional>
#include <string>

#include "ir/program.h"

namespace edgemill::rtlgen {

// Holds, or says why it could not be shown.
struct Proof {
  std::string obstacle;

  bool Holds() const { return obstacle.empty(); }
};

// What the structure of a loop that runs until stable allows, with its outputs unchanged. Each proof needs the first.
struct TraversalProofs {
  // Each update absorbs a reduction of the same idempotent kind, from terms that only a neighbour's change can change.
  // A vertex none of whose neighbours changed then stays as it is, and a stale partial reduction does no harm.
  Proof absorbs;
  // The terms are monotone too, so any order of updates reaches the same fixed point.
  Proof monotone;
  // Under synchronous sweeps, a vertex's first finite value is its last: every term adds one constant, and all vertices
  // that start finite start equal.
  Proof settles;
};

TraversalProofs ProveTraversal(const ir::Program& program, const ir::Loop& loop);

}  // namespace edgemill::rtlgen
