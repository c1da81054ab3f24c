#include "rtlgen/kernels/pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "edgemill/support/error.h"
#include "ir/cores/core_table.h"
#include "rtlgen/kernels/expand.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

constexpr double kRoundingNs = 1e-9;

double InputArrival(const Core& core) { return core.buffer.kind == Buffer::Kind::kFixed ? kHeldInputNs : kInputNs; }

// For each core, what its readers' load adds to the time of its result.
std::vector<double> FanOutDelays(std::span<const Core> cores) {
  std::vector<double> loads(cores.size());
  for (CoreId id = cores.size(); id-- > 0;) {
    const Core& reader = cores[id];
    const double passed_on = std::max(loads[id], 1.0) * (reader.kind == CoreKind::kReplicate ? reader.width : 1);
    const auto unusual = Info(reader.kind).circuit.loads;
    for (size_t i = 0; i < reader.operands.size(); ++i) {
      const int own = unusual != nullptr ? unusual(SizeOf(cores, reader), i) : IsUnit(reader.kind) ? 6 : 2;
      loads[reader.operands[i].core] += IsWiring(reader.kind) ? passed_on : own;
    }
  }
  std::ranges::transform(loads, loads.begin(), target::FanoutNs);
  return loads;
}

// Places each core as early as it fits.
class Scheduler {
 public:
  explicit Scheduler(const Kernel& kernel)
      : pipeline_(ExpandKernel(kernel)), fan_out_(FanOutDelays(pipeline_.cores)), ready_(pipeline_.cores.size()) {}

  // The clock at which the slowest phase just fits between two registers.
  double FastestClockMhz() const {
    double period = kInputNs;
    for (CoreId id = 0; id < pipeline_.cores.size(); ++id) {
      const Core& core = pipeline_.cores[id];
      if (core.kind == CoreKind::kInput) period = std::max(period, InputArrival(core));
      const std::vector<double> phases = PhaseDelays(pipeline_.cores, id);
      period = std::max({period, OperandsArrival(core, kAfterAll) + phases[0], kRegisterNs + std::ranges::max(phases)});
    }
    return std::floor(1000 / period);
  }

  TimedKernel Run(double clock_mhz) && {
    for (CoreId id = 0; id < pipeline_.cores.size(); ++id) Place(id, 1000 / clock_mhz + kRoundingNs);
    for (const TimedPort& output : pipeline_.outputs) {
      pipeline_.latency = std::max(pipeline_.latency, pipeline_.cores[output.tap.core].finish + 1);
    }
    for (TimedPort& output : pipeline_.outputs) Attach(output.tap, pipeline_.latency);
    return std::move(pipeline_);
  }

 private:
  static constexpr int kAfterAll = -1;  // A cycle in which no core finishes.

  double OperandsArrival(const Core& core, int cycle) const {
    double arrival = 0;
    for (const Tap& tap : core.operands) {
      const Core& operand = pipeline_.cores[tap.core];
      if (operand.kind == CoreKind::kConstant) continue;
      const double ready = operand.finish == cycle ? ready_[tap.core] : kRegisterNs;
      arrival = std::max(arrival, ready + fan_out_[tap.core]);
    }
    return arrival;
  }

  void Place(CoreId id, double period) {
    Core& core = pipeline_.cores[id];
    const std::vector<double> phases = PhaseDelays(pipeline_.cores, id);
    for (const Tap& tap : core.operands) core.start = std::max(core.start, pipeline_.cores[tap.core].finish);
    if (OperandsArrival(core, core.start) + phases[0] > period) ++core.start;
    for (Tap& tap : core.operands) Attach(tap, core.start);

    double time = core.kind == CoreKind::kInput ? InputArrival(core) : OperandsArrival(core, core.start) + phases[0];
    core.finish = core.start;
    for (const double phase : std::span(phases).subspan(1)) {
      const bool cut = time + phase > period;
      core.cuts.push_back(cut);
      core.finish += cut ? 1 : 0;
      time = (cut ? kRegisterNs : time) + phase;
    }
    ready_[id] = time;
  }

  // Sets the delay that brings the tap's value to `cycle`, and has its buffer provide it.
  void Attach(Tap& tap, int cycle) {
    Core& source = pipeline_.cores[tap.core];
    if (source.kind == CoreKind::kConstant || source.finish == cycle) return;
    tap.delay = source.buffer.kind == Buffer::Kind::kFixed ? 1 : cycle - source.finish;
    std::vector<int>& taps = source.buffer.taps;
    const auto place = std::ranges::lower_bound(taps, tap.delay);
    if (place == taps.end() || *place != tap.delay) taps.insert(place, tap.delay);
  }

  TimedKernel pipeline_;
  std::vector<double> fan_out_;
  std::vector<double> ready_;  // Within the cycle in which each core finishes.
};

}  // namespace

TimedKernel SchedulePipeline(const Kernel& kernel, double clock_mhz) {
  Scheduler scheduler(kernel);
  const double fastest = scheduler.FastestClockMhz();
  if (!(clock_mhz > 0 && clock_mhz <= fastest)) {
    throw UserError(fmt::format("{} cannot run at {} MHz; choose a clock_mhz above 0 and at most {}", kernel.name,
                                clock_mhz, fastest));
  }
  return std::move(scheduler).Run(clock_mhz);
}

double FastestClockMhz(const Kernel& kernel) { return Scheduler(kernel).FastestClockMhz(); }

SettleTimes::SettleTimes(const TimedKernel& pipeline) : pipeline_(pipeline), longest_(pipeline.cores.size()) {
  const std::vector<Core>& cores = pipeline.cores;
  const auto registers = [&](CoreId id, const Tap& tap) { return tap.delay + cores[id].finish - cores[id].start; };
  for (CoreId id = 0; id < cores.size(); ++id) {
    for (const Tap& tap : cores[id].operands)
      longest_[id] = std::max(longest_[id], longest_[tap.core] + registers(id, tap));
  }
  std::vector<std::optional<int>> to_output(cores.size());
  const auto lengthen = [&](CoreId id, int path) { to_output[id] = std::max(to_output[id].value_or(0), path); };
  for (const TimedPort& output : pipeline.outputs) lengthen(output.tap.core, output.tap.delay);
  for (CoreId id = cores.size(); id-- > 0;) {
    const std::optional<int> after = to_output[id];
    longest_[id] = after && cores[id].kind != CoreKind::kConstant ? longest_[id] + *after : 0;
    if (!after) continue;
    for (const Tap& tap : cores[id].operands) lengthen(tap.core, *after + registers(id, tap));
  }
}

int SettleTimes::Through(std::span<const NodeId> nodes) const {
  int cycles = 1;
  for (const NodeId node : nodes) {
    if (const std::optional<CoreId> id = pipeline_.core_of_node.at(Index(node)))
      cycles = std::max(cycles, longest_[*id]);
  }
  return cycles;
}

}  // namespace edgemill::rtlgen
