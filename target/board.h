#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace edgemill::target {

struct Resources {
  double lut = 0;
  double ff = 0;
  double bram36 = 0;
  double uram = 0;
  double dsp = 0;

  constexpr Resources& operator+=(const Resources& more) {
    return *this = {lut + more.lut, ff + more.ff, bram36 + more.bram36, uram + more.uram, dsp + more.dsp};
  }
};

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
};

struct Channel {
  std::string name;  // As the vendor's linker knows it.
  uint64_t bytes = 0;
  uint32_t die = 0;
};

struct Board {
  std::string name;
  std::string part;
  std::vector<Resources> dies;  // What the shell leaves of each.
  std::vector<Channel> channels;
  MemoryModel memory;
  double pcie_gb_s = 12;
};

// What a design may use of a die and still be expected to route.
constexpr Resources Budget(const Resources& die) {
  return {0.7 * die.lut, 0.7 * die.ff, 0.8 * die.bram36, 0.8 * die.uram, 0.8 * die.dsp};
}

}  // namespace edgemill::target
