#pragma once

#include <optional>

#include "rtlgen/fit.h"
#include "rtlgen/netlist/sources.h"

namespace edgemill::sim {

// Runs Yosys, unless this very design is in the cache.
rtlgen::SynthesisReport Synthesise(const rtlgen::Sources& sources);

// Looks in the cache only.
std::optional<rtlgen::SynthesisReport> FindSynthesis(const rtlgen::Sources& sources);

// From the cache of syntheses; runs none.
rtlgen::Timing KnownTiming(const rtlgen::Design& design);

}  // namespace edgemill::sim
