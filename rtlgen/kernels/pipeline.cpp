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

int SettleCycles(const TimedKernel& pipeline, std::span<const NodeId> through) {
  const std::vector<Core>& cores = pipeline.cores;
  std::vector<bool> watched(cores.size());
  for (const NodeId node : through) {
    const std::optional<CoreId> id = pipeline.core_of_node.at(Index(node));
    if (id && cores[*id].kind != CoreKind::kConstant) watched[*id] = true;
  }
  // The most registers on any path to each core's result, and on one that has passed a watched core.
  std::vector<int> any_path(cores.size());
  std::vector<std::optional<int>> watched_path(cores.size());
  for (CoreId id = 0; id < cores.size(); ++id) {
    for (const Tap& tap : cores[id].operands) {
      const int registers = tap.delay + cores[id].finish - cores[id].start;
      any_path[id] = std::max(any_path[id], any_path[tap.core] + registers);
      if (const auto before = watched_path[tap.core]) {
        watched_path[id] = std::max(watched_path[id].value_or(0), *before + registers);
      }
    }
    if (watched[id]) watched_path[id] = any_path[id];
  }
  int cycles = 1;
  for (const TimedPort& output : pipeline.outputs) {
    if (const auto before = watched_path[output.tap.core]) cycles = std::max(cycles, *before + output.tap.delay);
  }
  return cycles;
}

}  // namespace edgemill::rtlgen
