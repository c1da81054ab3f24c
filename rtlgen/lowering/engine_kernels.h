#pragma once

#include <vector>

#include "ir/schedule/schedule.h"
#include "rtlgen/kernels/pipeline.h"
#include "rtlgen/lowering/control_kernel.h"

namespace edgemill::rtlgen {

// The kernels that the templates instantiate by name, in the order of Dataflow::kernels.
enum class KernelRole : uint8_t { kProcess, kCombine, kWiden, kCarry, kNarrow, kUpdate, kTotal, kControl };

// All of a program's arithmetic, built for one schedule and not yet placed in time.
struct EngineKernels {
  EngineKernels(const EngineProgram& plan, const ir::Schedule& schedule);

  // Throws UserError, with the nearest possible clock, if a kernel cannot run this fast.
  std::vector<ir::TimedKernel> Pipelined(double clock_mhz) const;

  std::vector<ir::Argument> arguments;
  Accumulators accumulators;
  LaneKernel process;
  LaneKernel update;
  ControlKernel control;
};

inline const ir::TimedKernel& KernelOf(const ir::Dataflow& design, KernelRole role) {
  return design.kernels.at(static_cast<size_t>(role));
}

}  // namespace edgemill::rtlgen
