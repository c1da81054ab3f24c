#pragma once

#include "api/run/session.h"
#include "api/workbench/first_wrong.h"

namespace edgemill::api {

// A design on the simulated board, with all that watches it. The board stays for the next run, unless that is to be
// simulated in another way or either is traced.
class Simulator final : public Venue {
 public:
  // Both must outlive this.
  Simulator(const rtlgen::Design& design, const graphs::Graph& graph) : design_(design), graph_(graph) {}

  Opened Open(host::Image& image, const ir::Results& expected, const RunOptions& options, Run& run) override;
  // Gives the run its profile or, if it has failed, the cause.
  void Conclude(host::Image& image, const std::vector<uint64_t>& readouts, const reference::InterpretOptions& options,
                Run& run) override;
  void Close() override { board_.reset(); }

  // Runs the image once more on a new board, untraced and for at most so many cycles, to find the first sweep that is
  // wrong.
  std::optional<Diagnosis> Retrace(host::Image& image, const ir::Inputs& inputs,
                                   const reference::InterpretOptions& options, uint64_t cycles) const;

 private:
  void Start(host::Image& image, uint64_t edges, const RunOptions& options, Run& run);
  void SeeLaunch(const sim::Launch& launch);
  std::unique_ptr<sim::SimulatedBoard> OpenUntraced() const;
  sim::model::CycleRange CyclesOfSweep(host::Image& image, uint64_t number) const;
  void Explain(host::Image& image, const reference::InterpretOptions& options, Run& run) const;
  void PointAtFault(Run& run) const;

  const rtlgen::Design& design_;
  const graphs::Graph& graph_;
  const sim::Wiring wiring_{design_};

  // Of the board.
  sim::SimulationOptions simulation_;
  bool is_quick_ = false;
  std::filesystem::path executable_;
  std::unique_ptr<sim::SimulatedBoard> board_;
  std::optional<sim::Monitors> monitors_;
  std::optional<sim::SweepWatch> watch_;

  // Of the run.
  std::optional<Profiler> profiler_;
  std::optional<uint64_t> due_iterations_;  // If it is to be stopped far beyond them.
  bool has_run_away_ = false;
};

// The simulated board with the design on it, at the design's clocks. Any breach that its monitors see is a DeviceFault.
std::unique_ptr<host::Device> OpenSimulator(const rtlgen::Design& design, const RunOptions& options);

}  // namespace edgemill::api
