#include "rtlgen/lowering/engine_kernels.h"

#include <fmt/core.h>

#include <cmath>

#include "edgemill/support/error.h"
#include "rtlgen/lowering/arguments.h"

namespace edgemill::rtlgen {
using namespace ir;

EngineKernels::EngineKernels(const EngineProgram& plan, const Schedule& schedule)
    : arguments(ListArguments(plan, schedule.channels)),
      accumulators(plan, schedule.sum_bits == 64 ? kFloat64 : kFloat32),
      process(BuildProcessKernel(plan, accumulators)),
      update(BuildUpdateKernel(plan, accumulators)),
      control(BuildControlKernel(plan, accumulators, arguments, schedule)) {}

std::vector<TimedKernel> EngineKernels::Pipelined(double clock_mhz) const {
  using enum ReductionSlots::Form;
  const std::vector<Kernel> kernels{process.kernel,
                                    accumulators.edges.CombineKernel("edgemill_combine", kNarrow),
                                    accumulators.edges.ConvertKernel("edgemill_widen", kWide),
                                    accumulators.edges.CombineKernel("edgemill_carry", kWide),
                                    accumulators.edges.ConvertKernel("edgemill_narrow", kNarrow),
                                    update.kernel,
                                    accumulators.totals.CombineKernel("edgemill_total", kWide),
                                    control.kernel};
  double fastest = clock_mhz;
  for (const Kernel& kernel : kernels) fastest = std::min(fastest, FastestClockMhz(kernel));
  if (fastest < clock_mhz) {
    throw UserError(
        fmt::format("clock_mhz={} is impossible: this program's arithmetic cannot be cut that finely. "
                    "The nearest is clock_mhz={}",
                    clock_mhz, std::floor(fastest)));
  }
  std::vector<TimedKernel> pipelines;
  for (const Kernel& kernel : kernels) pipelines.push_back(SchedulePipeline(kernel, clock_mhz));
  return pipelines;
}

}  // namespace edgemill::rtlgen
