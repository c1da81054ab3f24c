#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/measurement.h"

namespace edgemill::bench {

// A design's runs by one backend, on each graph of a sweep.
struct PointRuns {
  struct OnGraph {
    Measurement run;  // If it is not done: its labels, and in its notes, why not.
    // Named by a hash of all that decides the result, so a changed program, graph or flag never finds a stale one.
    std::filesystem::path file;
  };

  std::vector<OnGraph> graphs;
  Measurement all{.status = Outcome::kPending};  // As OverGraphs gives it.
  bool are_wanted = false;

  bool Pending() const { return all.status == Outcome::kPending; }
};

struct SweepPoint {
  std::vector<ir::Tuning> tunings;
  PointRuns simulated, modelled;
  target::Resources resources;  // Estimated.
  bool over_budget = false;     // By the estimate, but within its error: only synthesis can tell whether it fits.
  std::string departure;        // Why the design does not have all of the tunings; empty if it does.

  // The RTL's figures replace the model's once they are there.
  const PointRuns& Shown() const { return modelled.are_wanted && simulated.Pending() ? modelled : simulated; }
  const Measurement& Run() const { return Shown().all; }
  bool Impossible() const { return Run().status == Outcome::kPruned || Run().status == Outcome::kRefused; }
  bool InDoubt() const { return over_budget && Run().timing == rtlgen::Timing::kUnchecked; }
  // Whether it may be recommended. A design that has failed timing has no rate.
  bool Usable() const { return Run().mteps.per_run && !InDoubt(); }
  bool Unfinished() const { return !Impossible() && (!Run().Ok() || (simulated.are_wanted && simulated.Pending())); }
};

}  // namespace edgemill::bench
