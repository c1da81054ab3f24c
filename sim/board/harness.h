#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace edgemill::sim {

inline constexpr const char* kHarnessModule = "em_harness";

// The Verilog that gives every design the same ports: arrays of words, laid out as in model/design.h. Its nets are
// those of the widest memory port; Verilog joins a narrower port to their low bits.
//
// It registers the design's inputs. Verilator evaluates whatever depends on a top-level input at both clock edges; this
// way nothing does, and the design's logic is evaluated once a cycle.
std::string HarnessVerilog(std::string_view top, uint32_t channels, bool has_port_clock);

}  // namespace edgemill::sim
