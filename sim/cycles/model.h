#pragma once

#include "host/driver.h"
#include "sim/watch/launch.h"

namespace edgemill::sim::cycles {

using LaunchListener = std::function<void(const sim::Launch&)>;

// Above every error in compute cycles that was measured against the RTL, which docs/benchmarks.md has.
inline constexpr double kFullSweepError = 0.02, kTraversalError = 0.03;

// Runs a scheduled design on its image, as host::Execute would on the simulated board, but with no RTL. The design's
// own kernels work out the values, and so every sweep's frontier; the modules are counters and queues. The seed
// chooses the phase between two clocks, as it does on that board.
host::Execution RunModel(const ir::Dataflow& design, const target::Board& board, host::Image& image, uint64_t seed,
                         const LaunchListener& on_launch);

}  // namespace edgemill::sim::cycles
