#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "host/runtime/device.h"
#include "sim/board/analyser.h"
#include "target/board.h"

namespace edgemill::sim {

struct SimulationOptions {
  double clock_mhz = 200;
  double stall_probability = 0;      // Of each AXI channel of each memory port, in each cycle.
  uint64_t seed = 1;                 // Of the stalls, and of what registers, RAMs and buffers first hold.
  std::filesystem::path trace_file;  // Needs BuildOptions::trace.
  // Answered with SLVERR. Each counts from 0 over all channels.
  std::optional<uint64_t> failing_read_beat;
  std::optional<uint64_t> failing_write_burst;
  // Its reads take microseconds longer, which puts its pipeline out of step with the others.
  std::optional<uint32_t> late_channel;
  std::optional<double> port_clock_mhz;  // Needs BuildOptions::has_port_clock.
  model::CycleRange traced;

  bool operator==(const SimulationOptions&) const = default;
};

class SimulatedBoard : public host::Device, public Analyser {
 public:
  // Whether the design has broken a rule of the board's or a listener's, or has stopped itself, or the board's
  // process has been killed.
  virtual bool HasFailed() const = 0;
  // That of the failure, or else the last that was sampled.
  virtual uint64_t Cycle() const = 0;
  // Keeps what the listeners refer to for as long as the board lives.
  void Keep(std::shared_ptr<const void> watchers) { watchers_ = std::move(watchers); }

 private:
  std::shared_ptr<const void> watchers_;
};

// When a cycle of the engine begins, in a trace.
uint64_t StartOfCyclePs(uint64_t cycle, const SimulationOptions& options);

// Runs an executable from BuildSimulator as a child process, which ends with the Device or with this process.
std::unique_ptr<SimulatedBoard> OpenSimulatedBoard(const std::filesystem::path& executable, const target::Board& board,
                                                   const SimulationOptions& options);

}  // namespace edgemill::sim
