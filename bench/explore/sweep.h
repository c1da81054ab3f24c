#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "api/flow.h"
#include "bench/measurement.h"

namespace edgemill::bench {

// One knob and the values that it takes.
struct Dimension {
  std::string knob;
  std::vector<double> values;
};

struct SweepPoint {
  std::vector<ir::Tuning> tunings;
  Measurement run;              // Of a point that is not done: its labels, and in its notes, why not.
  target::Resources resources;  // Estimated.
  bool over_budget = false;     // By the estimate, but within its error: only synthesis can tell whether it fits.
  // Named by a hash of all that decides the result, so a changed program, graph or flag never finds a stale one.
  std::filesystem::path file;
  std::string departure;  // Why the design does not have all of the tunings; empty if it does.

  bool Pending() const { return run.status == Outcome::kPending; }
  bool Impossible() const { return run.status == Outcome::kPruned || run.status == Outcome::kRefused; }
  bool InDoubt() const { return over_budget && run.timing == rtlgen::Timing::kUnchecked; }
  // Whether it may be recommended. A design that has failed timing has no rate.
  bool Usable() const { return run.mteps.per_run && !InDoubt(); }
};

// In a sweep's folder, beside the result files.
inline constexpr const char* kBestFile = "best.json";
inline constexpr const char* kPlotFile = "pareto.svg";

// Every combination of a grid's values. All its state is in the result files, each the report of one `edgemill run`.
class Sweep {
 public:
  // Prunes the points that cannot be built, fit or hold the graph, and reads the results that are there. Throws
  // UserError for a bad grid or parameter, or if no point is left.
  // An empty grid stands for the channels and the lanes, less those that the request settles.
  Sweep(api::Request request, std::vector<Dimension> grid, std::filesystem::path folder);

  // Simulates the pending points in turn. Each result is saved whole as soon as it is known.
  void RunPending();

  // For each pending point, a line for a POSIX shell that computes it in any folder. `run` is the words of an
  // `edgemill run` that is right for the current folder, less the program and the graph.
  std::string Commands(const std::vector<std::string>& run) const;

  const std::vector<SweepPoint>& Points() const { return points_; }

 private:
  rtlgen::Design Compile(const SweepPoint& point) const;
  SweepPoint Plan(std::vector<ir::Tuning> tunings) const;
  void ReadResult(const rtlgen::Design& design, SweepPoint& point) const;

  api::Request request_;
  std::filesystem::path folder_;
  rtlgen::DesignOptions design_;  // Each point's tunings go over it.
  ir::Program program_;
  api::Workload workload_;
  std::string program_checksum_;
  std::string graph_checksum_;
  std::string inputs_checksum_;
  std::vector<SweepPoint> points_;
};

}  // namespace edgemill::bench
