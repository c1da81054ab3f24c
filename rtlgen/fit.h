#pragma once

#include <vector>

#include "rtlgen/design.h"
#include "rtlgen/netlist/synthesis_report.h"

namespace edgemill::rtlgen {

// A design meets timing only if it also fits.
enum class Timing : uint8_t { kUnchecked, kMet, kFailed };

std::string_view Name(Timing timing);

struct DieUse {
  target::Resources used;
  target::Resources budget;

  bool Fits() const { return FitsIn(used, budget); }
};

// The wires between two neighbouring dies.
struct BorderUse {
  uint32_t wires = 0;
  double budget = 0;  // 0 if the board sets none.

  bool Fits(double margin = 1) const { return budget == 0 || wires <= margin * budget; }
};

// A synthesised design against its board and its clock.
struct Fit {
  std::vector<DieUse> dies;
  std::vector<BorderUse> borders;
  bool fits = false;
  bool meets_clock = false;
  bool meets_port_clock = false;

  bool Passes() const { return fits && meets_clock && meets_port_clock; }
  Timing Verdict() const { return Passes() ? Timing::kMet : Timing::kFailed; }
};

Fit CheckFit(const Design& design, const SynthesisReport& synthesis);

// Why no rate may be quoted at the schedule's clock, with the remedy; empty if one may.
std::string WhyNoRate(const ir::Schedule& schedule, Timing timing);

// Throws TooLarge, naming the die and the resource, if the instant estimate is over budget by more than its own error.
void RefuseIfTooLarge(const ir::Dataflow& design, const target::Board& board);

}  // namespace edgemill::rtlgen
