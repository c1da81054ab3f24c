#pragma once

#include "api/run/run.h"
#include "api/workbench/first_wrong.h"

namespace edgemill::api {

// One run of a design on the simulated board, with all that watches it.
class WatchedRun {
 public:
  // All three must outlive this.
  WatchedRun(const rtlgen::Design& design, const graphs::Graph& graph, const RunOptions& options);

  // Builds the simulator, and returns a board that is ready for the image. `expected` is the interpreter's.
  host::Device& Open(host::Image& image, const ir::Results& expected);
  double BuildSeconds() const { return build_seconds_; }

  // Adds to the checked run its profile or, if it has failed, the cause.
  void Conclude(host::Image& image, const std::vector<uint64_t>& readouts, const reference::InterpretOptions& options,
                Run& run);

  // Runs the image once more, untraced, to find the first sweep that is wrong.
  std::optional<Diagnosis> Retrace(host::Image& image, const ir::Inputs& inputs,
                                   const reference::InterpretOptions& options) const;

 private:
  std::unique_ptr<sim::SimulatedBoard> OpenUntraced() const;
  sim::model::CycleRange CyclesOfSweep(host::Image& image, uint64_t number) const;
  void Explain(host::Image& image, const reference::InterpretOptions& options, std::optional<uint64_t> failed_at,
               Run& run) const;

  const rtlgen::Design& design_;
  const graphs::Graph& graph_;
  const RunOptions& options_;
  const sim::Wiring wiring_{design_};
  sim::SimulationOptions simulation_;
  std::filesystem::path executable_;
  double build_seconds_ = 0;
  Profiler profiler_{design_.dataflow};
  bool has_run_away_ = false;
  std::unique_ptr<sim::SimulatedBoard> board_;
  std::optional<sim::Monitors> monitors_;
  std::optional<sim::SweepWatch> watch_;
};

// The simulated board with the design on it, at the design's clocks. Any breach that its monitors see is a DeviceFault.
std::unique_ptr<host::Device> OpenSimulator(const rtlgen::Design& design, const RunOptions& options);

}  // namespace edgemill::api
