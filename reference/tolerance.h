#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace edgemill::reference {

// A float that a reduction's order can reach may be off by its slack, which follows from the roundings on the way to
// it, plus `absolute`. Slack is cut to `relative` of the magnitudes involved.
struct Tolerance {
  double relative = 1e-4;
  double absolute = 0;
};

// How the run that is being checked groups the terms of its reductions. The defaults allow any order, in binary32.
struct Grouping {
  uint32_t edge_lanes = 1;  // A tree combines the edges of one line.
  uint32_t partitions = 1;  // A vertex's totals from each are joined in binary32.
  bool wide_sums = false;   // Plain sums cross vertices, and the pipeline's lines, in binary64.

  // The scheduled engine takes a vertex's terms one at a time instead, in pieces that it then joins.
  struct Chains {
    uint32_t longest = 0;     // The most combinations between a term and its total.
    double sum_rounding = 1;  // What each rounds in a plain sum, as a share of a rounding to binary32.
  };
  std::optional<Chains> chains;
};

// The most that slack may be, as a share of a magnitude. Never zero, since no slack means exact.
inline double SlackShare(Tolerance tolerance) { return std::max(tolerance.relative, 1e-30); }

}  // namespace edgemill::reference
