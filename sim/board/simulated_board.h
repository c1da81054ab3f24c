#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "host/runtime/device.h"
#include "target/board.h"

namespace edgemill::sim {

struct SimulationOptions {
  double clock_mhz = 200;
  double stall_probability = 0;      // Of each AXI channel of each memory port, in each cycle.
  uint64_t seed = 1;                 // Of the stalls, and of what registers, RAMs and buffers first hold.
  std::filesystem::path trace_file;  // A VCD waveform; needs BuildOptions::trace.
  // Answered with SLVERR. Each counts from 0 over all channels.
  std::optional<uint64_t> failing_read_beat;
  std::optional<uint64_t> failing_write_burst;
  // Its reads take microseconds longer, which puts its pipeline out of step with the others.
  std::optional<uint32_t> late_channel;
  std::optional<double> port_clock_mhz;  // Needs BuildOptions::has_port_clock.
};

// Runs an executable from BuildSimulator as a child process, which ends with the Device or with this process.
std::unique_ptr<host::Device> OpenSimulatedBoard(const std::filesystem::path& executable, const target::Board& board,
                                                 const SimulationOptions& options);

}  // namespace edgemill::sim
