#pragma once

#include <span>

#include "ir/dataflow/timed_kernel.h"
#include "target/board.h"
#include "target/clock_rule.h"

namespace edgemill::rtlgen {

// When a value is ready, in nanoseconds into a cycle and before its fan-out is counted.
constexpr double kRegisterNs = target::kFlipFlopLaunchNs;
constexpr double kInputNs = 1.3;
constexpr double kHeldInputNs = 1.8;  // It may feed many kernels.

// Throws UserError if the clock is above FastestClockMhz.
ir::TimedKernel SchedulePipeline(const ir::Kernel& kernel, double clock_mhz);

// A whole number of megahertz.
double FastestClockMhz(const ir::Kernel& kernel);

class SettleTimes {
 public:
  explicit SettleTimes(const ir::TimedKernel& pipeline);

  // The enabled edges after the held inputs change until every path from an input to an output through one of these
  // nodes of the kernel has settled; at least 1. A path into a Select's arm does not cover that Select's condition.
  int Through(std::span<const ir::NodeId> nodes) const;

 private:
  const ir::TimedKernel& pipeline_;
  std::vector<int> longest_;  // By core: the most registers on any path through it.
};

// An instant estimate, fitted to Yosys.
target::Resources EstimateResources(const ir::TimedKernel& pipeline);

}  // namespace edgemill::rtlgen
