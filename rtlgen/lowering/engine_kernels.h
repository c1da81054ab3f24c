#pragma once

#include <vector>

#include "ir/schedule/schedule.h"
#include "rtlgen/kernels/pipeline.h"
#include "rtlgen/lowering/control_kernel.h"
#include "target/target.h"

namespace edgemill::rtlgen {

// The kernels that the templates instantiate by name. The pipeline reduces edges with those from kCombine to kNarrow,
// and the scheduled engine with kAccumulate. The last three are the units' own.
enum class KernelRole : uint8_t {
  kProcess,
  kCombine,
  kWiden,
  kCarry,
  kNarrow,
  kAccumulate,
  kUpdate,
  kTotal,
  kControl,
  kScatter,
  kCommon,
  kCommonTotal
};

// All of a program's arithmetic, built for one schedule and not yet placed in time.
struct EngineKernels {
  EngineKernels(const EngineProgram& plan, const ir::Schedule& schedule, target::Beat beat);

  // Throws UserError, with the nearest possible clock, if a kernel cannot run this fast.
  std::vector<ir::TimedKernel> Pipelined(const ir::Schedule& schedule) const;

  std::vector<ir::Argument> arguments;
  Accumulators accumulators;
  LaneKernel process;
  LaneKernel update;
  ControlKernel control;
  bool has_table;
  std::optional<LaneKernel> common;
};

const ir::TimedKernel& KernelOf(const ir::Dataflow& design, KernelRole role);

}  // namespace edgemill::rtlgen
