#pragma once

#include <cstdint>
#include <filesystem>

#include "rtlgen/netlist/sources.h"

namespace edgemill::sim {

struct BuildOptions {
  uint32_t channels = 1;  // The design's m_axi_gmem<k> ports.
  bool trace = false;     // Can write a waveform.
  bool optimise = true;   // False: the quickest compile, for short runs.
  bool has_port_clock = false;
};

// The cached executable that holds the Verilated design inside the SystemC board.
std::filesystem::path BuildSimulator(const rtlgen::Sources& sources, const BuildOptions& options);

}  // namespace edgemill::sim
