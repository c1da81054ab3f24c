#pragma once

#include <optional>
#include <vector>

#include "ir/dataflow/core.h"
#include "ir/dataflow/kernel.h"

namespace edgemill::ir {

// One field that crosses the pipeline's boundary.
struct TimedPort {
  size_t bus = 0;  // Among the kernel's inputs or outputs.
  size_t field = 0;
  Tap tap;  // An input's core, or where an output is read.
};

// A kernel placed in time. An item enters on every enabled clock edge, and its outputs leave together, from registers,
// `latency` enabled edges later. Outputs that depend only on held inputs may be there sooner.
struct TimedKernel {
  Kernel kernel;  // As it was given.
  int latency = 1;
  std::vector<Core> cores;                          // Operands precede their readers.
  std::vector<TimedPort> inputs;                    // The fields that are used.
  std::vector<TimedPort> outputs;                   // Every field, in order.
  std::vector<std::optional<CoreId>> core_of_node;  // For each node of the kernel; none if it is dead.
};

}  // namespace edgemill::ir
