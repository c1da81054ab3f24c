#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/workload.h"

namespace edgemill::bench {

// One knob and the values that it takes.
struct Dimension {
  std::string knob;
  std::vector<double> values;
};

// The channels and the lanes, less those that `fixed` settles.
std::vector<Dimension> DefaultGrid(const std::vector<ir::Tuning>& fixed);

struct SweepOptions {
  std::vector<Dimension> grid;
  rtlgen::DesignOptions design;  // Each point's tunings go over it.
  api::RunOptions run;
  std::filesystem::path folder;  // Of the result files.
};

struct SweepPoint {
  enum class State : uint8_t { kPruned, kPending, kDone };

  std::vector<ir::Tuning> tunings;
  State state = State::kPending;
  Measurement run;              // Of a point that is not done: its labels, and in its notes, why not.
  target::Resources resources;  // Estimated.
  bool over_budget = false;     // By the estimate, but within its error: only synthesis can tell whether it fits.
  // Named by a hash of all that decides the result, so a changed program, graph or flag never finds a stale one.
  std::filesystem::path file;

  bool InDoubt() const { return over_budget && run.timing == rtlgen::Timing::kUnchecked; }
  // Whether it may be recommended.
  bool Usable() const { return run.mteps.per_run && run.timing != rtlgen::Timing::kFailed && !InDoubt(); }
};

// Every combination of a grid's values. All its state is in the result files, each the report of one `edgemill run`.
class Sweep {
 public:
  // Prunes the points that cannot be built, fit or hold the graph, and reads the results that are there. Throws
  // UserError for a bad grid or parameter, or if no point is left.
  Sweep(ir::Program program, Workload workload, SweepOptions options);

  // Simulates the pending points in turn. Each result is saved whole as soon as it is known.
  void RunPending();

  const std::vector<SweepPoint>& Points() const { return points_; }

 private:
  rtlgen::Design Compile(const SweepPoint& point) const;
  SweepPoint Plan(std::vector<ir::Tuning> tunings) const;
  void ReadResult(const rtlgen::Design& design, SweepPoint& point) const;

  ir::Program program_;
  Workload workload_;
  SweepOptions options_;
  std::string program_checksum_;
  std::string graph_checksum_;
  std::string inputs_checksum_;
  std::vector<SweepPoint> points_;
};

// A line for a POSIX shell that computes the point in any folder: `run`, the words of an `edgemill run` that is right
// for the current folder, and after them the point's tunings and its result file, and then `operands`.
std::string PointCommand(const SweepPoint& point, std::vector<std::string> run,
                         const std::vector<std::string>& operands);

}  // namespace edgemill::bench
