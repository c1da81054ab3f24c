#include "host/driver.h"

#include <fmt/core.h>

#include <algorithm>

#include "rtlgen/package/register_map.h"
#include "support/progress.h"

namespace edgemill::host {
namespace {

using enum ir::Readout::Role;

// The control port's share of the time from the start bit's write to the interrupt.
constexpr int64_t kHandshakeCycles = 3;
// The most that the way through the host's bridge adds to it. That depends on the clocks' phase.
constexpr int64_t kBridgeCycles = 10;

Job::Argument::Kind KindOf(const ir::Argument& argument) {
  using enum Job::Argument::Kind;
  if (!argument.IsAddress()) return kNumber;
  if (argument.IsScratch()) return kScratchBuffer;
  return argument.IsResult() ? kResultBuffer : kInputBuffer;
}

Job::Readout::Use UseOf(const ir::Readout& readout) {
  using Use = Job::Readout::Use;
  switch (readout.role) {
    case kMemoryErrors: return Use::kMemoryErrors;
    case kTotalCycles: return Use::kCycles;
    case kIterations: return Use::kIterations;
    case kBlockedCycles: return Use::kBlocked;
    case kSteps:
    case kUpdateSteps:
    case kTallySteps:
    case kEdges:
    case kBeatsRead:
    case kBeatsWritten: return Use::kWork;
    default: return Use::kResult;
  }
}

void NoteReadouts(const ir::Dataflow& design, Execution& execution) {
  ir::Results& results = execution.results;
  Counters& counters = execution.counters;
  std::map<ir::VariableId, uint64_t> entries;
  for (size_t i = 0; i < execution.readouts.size(); ++i) {
    const ir::Readout& readout = design.host.readouts[i];
    const uint64_t value = execution.readouts[i];
    switch (readout.role) {
      case kUnconvergedLoop:
        if (value != 0) results.unconverged_loop = value - 1;
        break;
      case kIterations: results.iterations = value; break;
      case kVariable: results.variables[readout.index] = value; break;
      case kLoopEntries: entries[readout.index] = value; break;
      case kLoopTrips:
        if (readout.element < entries.at(readout.index))
          results.float_decided_trips[readout.index].push_back(static_cast<uint32_t>(value));
        break;
      case kLoadCycles: counters.cycles.load = value; break;
      case kComputeCycles: counters.cycles.compute = value; break;
      case kStoreCycles: counters.cycles.store = value; break;
      case kTotalCycles: counters.cycles.total = value; break;
      case kEdges: results.edges_processed += value; break;
      case kBeatsRead: counters.bytes_read += design.target.beat.Bytes() * value; break;
      case kBeatsWritten: counters.bytes_written += design.target.beat.Bytes() * value; break;
      case kBusyCycles: counters.modules.at(readout.index - 1).busy = value; break;
      case kBlockedCycles: counters.modules.at(readout.index - 1).blocked = value; break;
      case kMemoryErrors:
      case kSteps:
      case kUpdateSteps:
      case kTallySteps: break;
    }
  }
}

}  // namespace

Job MakeJob(const ir::Dataflow& design, Image& image) {
  const rtlgen::RegisterMap registers(design.host);
  Job job;
  for (const auto& [argument, offset, name] : registers.arguments) {
    ArgumentValue& value = image.arguments[job.arguments.size()];
    job.arguments.push_back(
        {{name, offset, argument.words}, KindOf(argument), value.number, argument.master, value.buffer.words});
  }
  for (const auto& [readout, offset, name] : registers.readouts) {
    job.readouts.push_back({{name, offset, readout.words}, UseOf(readout)});
    if (readout.role != kBlockedCycles) continue;
    job.readouts.back().module =
        fmt::format("{} ({})", readout.index, NumberedModules(design.schedule.engine)[readout.index - 1]);
  }
  return job;
}

Execution ReadOut(Outcome outcome, const ir::Dataflow& design) {
  Execution execution{std::move(outcome)};
  NoteReadouts(design, execution);
  return execution;
}

Execution ReadOut(Outcome outcome, const ir::Dataflow& design, const Image& image) {
  Execution execution = ReadOut(std::move(outcome), design);
  for (size_t i = 0; i < image.arguments.size(); ++i) {
    const ir::Argument& argument = design.host.arguments[i];
    if (argument.IsScratch()) continue;
    (argument.IsResult() ? execution.transfers.bytes_received : execution.transfers.bytes_sent) +=
        image.arguments[i].buffer.Bytes();
  }
  if (execution.ending == Execution::Ending::kFinished) execution.results.properties = SavedProperties(design, image);
  return execution;
}

Execution Execute(Device& device, const ir::Dataflow& design, Image& image, const Residence& residence) {
  Progress progress("Running the design");
  const auto show = [&](uint64_t cycles, uint64_t iterations) {
    progress.SetDetail(fmt::format("{} cycles, {} iterations", cycles, iterations));
  };
  Job job = MakeJob(design, image);
  uint64_t bytes_spared = 0;
  for (size_t i = 0; i < residence.addresses.size(); ++i) {
    Job::Argument& argument = job.arguments[i];
    argument.address = residence.addresses[i];
    argument.is_sent = !residence.changed.contains(i);
    if (argument.is_sent && argument.kind == Job::Argument::Kind::kInputBuffer)
      bytes_spared += argument.buffer.size_bytes();
  }
  Execution execution = ReadOut(RunJob(device, job, show), design, image);
  execution.transfers.bytes_sent -= bytes_spared;
  if (execution.ending != Execution::Ending::kFinished) return execution;
  if (const std::optional<uint64_t> observed = device.ObservedCycles()) {
    const auto beyond = static_cast<int64_t>(*observed - execution.counters.cycles.total) - kHandshakeCycles;
    execution.uncounted_cycles =
        beyond - std::clamp<int64_t>(beyond, 0, design.schedule.HasPortClock() ? kBridgeCycles : 0);
  }
  return execution;
}

}  // namespace edgemill::host
