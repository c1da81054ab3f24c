#pragma once

#include <cstdint>
#include <string>

#include "target/target.h"

namespace edgemill::target {

// The timing of one DRAM channel and its controller.
struct MemoryModel {
  double bandwidth_gb_s = 19.2;
  double read_latency_ns = 320;
  uint32_t outstanding_bursts = 32;
  uint32_t banks = 16;
  uint32_t row_bytes = 8192;
  double row_cycle_ns = 45;
  double refresh_ns = 350;
  double refresh_interval_ns = 7800;
  double turnaround_ns = 15;
  double activate_ns = 0, precharge_ns = 0;  // What opening a row, and closing another first, add to the latency.
  double least_burst_ns = 0;

  // The time that one beat takes on the DRAM's data bus.
  double BeatNs(Beat beat) const { return beat.Bytes() / bandwidth_gb_s; }
};

// A target, with what only the simulator and the vendor's tools need to know of it.
struct Board : Target {
  std::string name;
  std::string part;
  MemoryModel memory;
  double pcie_gb_s = 12;
};

}  // namespace edgemill::target
