#pragma once

#include <vector>

#include "ir/dataflow/state_field.h"
#include "rtlgen/lowering/lane_kernels.h"

namespace edgemill::rtlgen {

using ir::Phase, ir::StateField;

// What the controller does between one task or branch and the next.
struct ControlStep {
  Phase phase = Phase::kLoad;
  std::vector<ir::NodeId> values;  // What must have settled before the step is taken.
};

// The program's control flow and scalar arithmetic, as a function from the controller's state to its next state.
// Inputs, all held: state, arguments, totals. Output: next.
struct ControlKernel {
  ir::Kernel kernel;
  std::vector<StateField> fields;  // Parallel to the state's bus.
  std::vector<ControlStep> steps;
  std::vector<ir::NodeId> selectors;  // Of the multiplexer among the steps, for which each of them waits too.
};

ControlKernel BuildControlKernel(const EngineProgram& plan, const Accumulators& accumulators,
                                 const std::vector<ir::Argument>& arguments, const ir::Schedule& schedule,
                                 target::Beat beat);

}  // namespace edgemill::rtlgen
