#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

#include "sim/board/build/parts.h"

namespace edgemill::sim {

enum class TraceFormat : uint8_t { kNone, kFst, kVcd };

// A waveform is FST, unless its file's name ends in .vcd.
TraceFormat TraceFormatOf(const std::filesystem::path& file);

struct BuildOptions {
  uint32_t channels = 1;                   // The design's m_axi_gmem<k> ports.
  TraceFormat trace = TraceFormat::kNone;  // A waveform shows nothing of what is inside parts.
  bool optimise = true;                    // False: the quickest compile, for short runs.
  bool has_port_clock = false;
  std::set<std::string> tapped;  // The top module's nets that an Analyser is to find.
};

// The cached executable that holds the Verilated design inside the SystemC board.
std::filesystem::path BuildSimulator(const Parts& design, const BuildOptions& options);
inline std::filesystem::path BuildSimulator(const rtlgen::Sources& whole, const BuildOptions& options) {
  return BuildSimulator(Parts{whole}, options);
}

}  // namespace edgemill::sim
