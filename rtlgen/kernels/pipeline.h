#pragma once

#include <optional>
#include <span>
#include <vector>

#include "edgemill/ir/board.h"
#include "edgemill/ir/kernel.h"
#include "edgemill/ir/pipeline/core.h"

namespace edgemill::ir {

// One field that crosses the pipeline's boundary.
struct PipelinePort {
  size_t bus = 0;  // Among the kernel's inputs or outputs.
  size_t field = 0;
  Tap tap;  // An input's core, or where an output is read.
};

// A kernel placed in time. An item enters on every enabled clock edge, and its outputs leave together, from registers,
// `latency` enabled edges later. Outputs that depend only on held inputs may be there sooner.
struct Pipeline {
  Kernel kernel;  // As it was given.
  int latency = 1;
  std::vector<Core> cores;                          // Operands precede their readers.
  std::vector<PipelinePort> inputs;                 // The fields that are used.
  std::vector<PipelinePort> outputs;                // Every field, in order.
  std::vector<std::optional<CoreId>> core_of_node;  // For each node of the kernel; none if it is dead.
};

// Throws UserError if the clock is above FastestClockMhz.
Pipeline SchedulePipeline(const Kernel& kernel, double clock_mhz);

// A whole number of megahertz.
double FastestClockMhz(const Kernel& kernel);

// The enabled edges after the held inputs change until every path from an input to an output through one of these
// nodes of the kernel has settled; at least 1. A path into a Select's arm does not cover that Select's condition.
int SettleCycles(const Pipeline& pipeline, std::span<const NodeId> through);

// An instant estimate, fitted to Yosys.
Resources EstimateResources(const Pipeline& pipeline);

}  // namespace edgemill::ir
