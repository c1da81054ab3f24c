#pragma once

#include <span>
#include <vector>

#include "ir/dataflow/core.h"

namespace edgemill::rtlgen {

// When a value is ready, in nanoseconds into a cycle and before its fan-out is counted.
constexpr double kRegisterNs = 0.3;
constexpr double kInputNs = 1.3;
constexpr double kHeldInputNs = 1.8;  // It may feed many kernels.

// The time through each phase of a core. Only units have more than one.
std::vector<double> PhaseDelays(std::span<const ir::Core> cores, ir::CoreId id);

// For each core, what its readers' load adds to the time of its result.
std::vector<double> FanOutDelays(std::span<const ir::Core> cores);

}  // namespace edgemill::rtlgen
