#include "rtlgen/lowering/engine_kernels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "edgemill/support/error.h"
#include "rtlgen/lowering/arguments.h"

namespace edgemill::rtlgen {
using namespace ir;

namespace {

std::string NameOf(KernelRole role) {
  static constexpr std::array kNames{"process", "combine", "widen",   "carry",   "narrow", "accumulate",
                                     "update",  "total",   "control", "scatter", "common", "common_total"};
  return std::string("edgemill_") + kNames.at(static_cast<size_t>(role));
}

}  // namespace

const TimedKernel& KernelOf(const Dataflow& design, KernelRole role) {
  const auto found =
      std::ranges::find(design.kernels, NameOf(role), [](const TimedKernel& k) { return k.kernel.name; });
  if (found == design.kernels.end()) throw InternalError("the design has no kernel " + NameOf(role));
  return *found;
}

EngineKernels::EngineKernels(const EngineProgram& plan, const Schedule& schedule, target::Beat beat)
    : arguments(ListArguments(plan, schedule.channels, {schedule, beat})),
      accumulators(plan, schedule.sum_bits),
      process(BuildProcessKernel(plan, accumulators)),
      update((plan.is_scheduled ? BuildSlotUpdateKernel : BuildUpdateKernel)(plan, accumulators)),
      control(BuildControlKernel(plan, accumulators, arguments, schedule, beat)),
      has_table(plan.Has(Unit::kTable)) {
  if (plan.Has(Unit::kLists)) common = BuildCommonKernel(plan, accumulators, schedule.SlotBits());
}

std::vector<TimedKernel> EngineKernels::Pipelined(const Schedule& schedule) const {
  using enum ReductionSlots::Form;
  using Role = KernelRole;
  const ReductionSlots& edges = accumulators.edges;
  std::vector<Kernel> kernels{process.kernel};
  if (schedule.IsScheduled()) {
    kernels.push_back(edges.CombineKernel(NameOf(Role::kAccumulate), kWide));
  } else {
    kernels.insert(
        kernels.end(),
        {edges.CombineKernel(NameOf(Role::kCombine), kNarrow), edges.ConvertKernel(NameOf(Role::kWiden), kWide),
         edges.CombineKernel(NameOf(Role::kCarry), kWide), edges.ConvertKernel(NameOf(Role::kNarrow), kNarrow)});
  }
  kernels.insert(kernels.end(),
                 {update.kernel, accumulators.totals.CombineKernel(NameOf(Role::kTotal), kWide), control.kernel});
  if (has_table) kernels.push_back(accumulators.errands.scattered.CombineKernel(NameOf(Role::kScatter), kWide));
  if (common)
    kernels.insert(kernels.end(),
                   {common->kernel, accumulators.errands.common.CombineKernel(NameOf(Role::kCommonTotal), kWide)});
  const double clock_mhz = schedule.clock_mhz;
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
