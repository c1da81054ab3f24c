#pragma once

#include <cstdint>
#include <string>

#include "sim/board/build/parts.h"

namespace edgemill::sim {

inline constexpr const char* kHarnessModule = "em_harness";

// The Verilog that gives every design the same ports: arrays of words, laid out as in model/design.h. Its nets are
// those of the widest memory port; Verilog joins a narrower port to their low bits.
//
// It registers the design's inputs. Verilator evaluates whatever depends on a top-level input at both clock edges; this
// way nothing does, and the design's logic is evaluated once a cycle.
std::string HarnessVerilog(const Parts& design, uint32_t channels, bool has_port_clock);

// The same for a part, which takes its inputs at each edge of load_i.
std::string HarnessVerilog(const Part& part);

}  // namespace edgemill::sim
