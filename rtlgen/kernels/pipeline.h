#pragma once

#include <span>

#include "ir/dataflow/timed_kernel.h"
#include "target/board.h"

namespace edgemill::rtlgen {

// Throws UserError if the clock is above FastestClockMhz.
ir::TimedKernel SchedulePipeline(const ir::Kernel& kernel, double clock_mhz);

// A whole number of megahertz.
double FastestClockMhz(const ir::Kernel& kernel);

// The enabled edges after the held inputs change until every path from an input to an output through one of these
// nodes of the kernel has settled; at least 1. A path into a Select's arm does not cover that Select's condition.
int SettleCycles(const ir::TimedKernel& pipeline, std::span<const ir::NodeId> through);

// An instant estimate, fitted to Yosys.
target::Resources EstimateResources(const ir::TimedKernel& pipeline);

}  // namespace edgemill::rtlgen
