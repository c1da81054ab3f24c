#pragma once

#include <vector>

#include "edgemill/ir/lowering/control_kernel.h"
#include "edgemill/ir/pipeline/pipeline.h"
#include "edgemill/ir/schedule/schedule.h"

namespace edgemill::ir {

// The kernels that the templates instantiate by name, in the order of Dataflow::kernels.
enum class KernelRole : uint8_t { kProcess, kCombine, kWiden, kCarry, kNarrow, kUpdate, kTotal, kControl };

// All of a program's arithmetic, built for one schedule and not yet placed in time.
struct EngineKernels {
  EngineKernels(const EngineProgram& plan, const Schedule& schedule);

  // Throws UserError, with the nearest possible clock, if a kernel cannot run this fast.
  std::vector<Pipeline> Pipelined(double clock_mhz) const;

  std::vector<Argument> arguments;
  Accumulators accumulators;
  LaneKernel process;
  LaneKernel update;
  ControlKernel control;
};

inline const Pipeline& KernelOf(const Dataflow& design, KernelRole role) {
  return design.kernels.at(static_cast<size_t>(role));
}

}  // namespace edgemill::ir
