#include "api/run/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "api/workbench/simulation.h"
#include "edgemill/support/error.h"
#include "ir/walk.h"
#include "reference/compare.h"
#include "sim/cycles/model.h"
#include "sim/synth/synthesis.h"
#include "support/progress.h"

namespace edgemill::api {
namespace {

template <typename Work>
auto Timed(double& seconds, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

bool NoteFailure(const reference::Reference& reference, Run& run) {
  if (!reference.failure) return false;
  run.status = Status::kFailed;
  run.problems = {*reference.failure};
  return true;
}

void NoteOutcome(const ir::Program& program, Run& run) {
  for (const auto& [id, value] : run.results.variables) {
    const ir::Variable& variable = program.variables[id];
    if (value == 0 || variable.warning.empty()) continue;
    if (!variable.fails) {
      run.warnings.push_back(variable.warning);
    } else if (run.status == Status::kOk) {
      // Rounding let the reference succeed where the hardware did not.
      run.status = Status::kFailed;
      run.verified = false;
      run.problems.push_back(ToString(variable.where) + ": " + variable.warning);
    }
  }
  if (run.status != Status::kOk || !run.results.unconverged_loop) return;
  const ir::Variable& counter = program.variables.at(*run.results.unconverged_loop);
  run.status = Status::kNotConverged;
  run.problems.push_back(
      fmt::format("{}: the loop has not ended after {} iterations; raise --max-iterations if it should",
                  ToString(counter.where), run.inputs.max_iterations));
}

reference::Reference InterpretWithProgress(const ir::Program& program, const graphs::Graph& graph,
                                           const ir::Inputs& inputs, const reference::InterpretOptions& options = {}) {
  const Progress progress("Interpreting");
  return reference::Interpret(program, graph, inputs, options);
}

// `reference` decided every loop for itself, and is replaced if the hardware decided one otherwise.
void Verify(const rtlgen::Design& design, const graphs::Graph& graph, const host::Execution& execution,
            reference::Reference& reference, const reference::InterpretOptions& options, Run& run) {
  const ir::Results& actual = run.results;
  // Updates in place reach the same end in fewer iterations, through other values.
  const bool in_place = design.dataflow.host.in_place;
  if (actual.float_decided_trips != reference.results.float_decided_trips ||
      actual.unconverged_loop != reference.results.unconverged_loop) {
    ir::Inputs inputs = run.inputs;
    if (in_place && !actual.unconverged_loop) inputs.max_iterations = UINT32_MAX;
    reference = InterpretWithProgress(design.source, graph, inputs,
                                      reference::ReplayOf(actual, options.tolerance, options.grouping));
    if (NoteFailure(reference, run)) return;
  }
  if (in_place && actual.unconverged_loop && reference.results.unconverged_loop) return NoteOutcome(design.source, run);
  if (in_place) reference.results.iterations = std::min(reference.results.iterations, actual.iterations);
  run.problems = reference::Compare(design.source, graph, reference, actual);
  if (execution.uncounted_cycles.value_or(0) != 0) {
    run.problems.push_back(
        fmt::format("the design's timer is {} cycles behind the board's clock", *execution.uncounted_cycles));
  }
  run.verified = run.problems.empty();
  if (!run.verified) run.status = Status::kMismatch;
  NoteOutcome(design.source, run);
}

void WarnOfDataExchange(const rtlgen::Design& design, Run& run) {
  const host::Cycles& cycles = run.hardware->counters.cycles;
  if (cycles.load + cycles.store <= cycles.compute) return;
  run.warnings.push_back(
      fmt::format("data exchange took longer than compute: {} spent {} cycles loading and saving, and {} computing",
                  design.source.name, cycles.load + cycles.store, cycles.compute));
}

host::Image LayOut(const rtlgen::Design& design, const graphs::Graph& graph, Run& run) {
  return Timed(run.seconds.layout, [&] { return host::BuildImage(design.dataflow, design.board, graph, run.inputs); });
}

void Check(const rtlgen::Design& design, const graphs::Graph& graph, host::Execution execution, bool is_partitioned,
           reference::Reference& reference, const reference::InterpretOptions& options, Run& run) {
  run.hardware = {execution.counters, execution.host_link_bytes, sim::KnownTiming(design), is_partitioned,
                  execution.causes};
  run.results = std::move(execution.results);
  if (execution.ending != host::Execution::Ending::kFinished) {
    run.status = execution.ending == host::Execution::Ending::kHung ? Status::kHung : Status::kMemoryError;
    run.problems = {execution.fault};
    return;
  }
  if (!ir::Iterates(design.source)) run.results.iterations = 1;
  Verify(design, graph, execution, reference, options, run);
  WarnOfDataExchange(design, run);
}

void WarnIfNoRate(const rtlgen::Design& design, Run& run) {
  if (!run.hardware || !run.HasResults()) return;
  if (std::string why = WhyNoRate(design, *run.hardware); !why.empty()) run.warnings.push_back(std::move(why));
}

void NoteCardClocks(const ir::Schedule& schedule, host::CardClocks clocks, Run& run) {
  run.hardware->card_clock_mhz = schedule.HasPortClock() ? clocks.ap_clk_2 : clocks.ap_clk;
  const auto warn = [&](const char* clock, double wanted, double given) {
    if (given == 0 || given >= std::floor(wanted)) return;
    run.warnings.push_back(
        fmt::format("the linker lowered {} from {} to {} MHz, and the rates are at that", clock, wanted, given));
  };
  warn("the clock", schedule.clock_mhz, run.hardware->ClockMhz(schedule));
  if (schedule.HasPortClock()) warn("the ports' clock", schedule.port_clock_mhz, clocks.ap_clk);
}

// What differs between a simulation and any other run on a device.
struct DeviceSteps {
  std::function<host::Device&(host::Image&, const ir::Results& expected)> open;
  std::function<void(host::Image&, const std::vector<uint64_t>& readouts, const reference::InterpretOptions&, Run&)>
      conclude;
};

// The interpreter goes first, so that a failure costs no build, and a wrapped count no endless run.
Run RunAndCheck(const DeviceSteps& steps, const rtlgen::Design& design, const graphs::Graph& graph, ir::Inputs inputs,
                reference::Tolerance tolerance) {
  Run run{.inputs = std::move(inputs)};
  for (const rtlgen::Replacement& replacement : design.replaced)
    std::ranges::copy(replacement.warnings, std::back_inserter(run.warnings));
  host::Image image = LayOut(design, graph, run);
  const reference::InterpretOptions options{.tolerance = tolerance, .grouping = image.grouping};
  reference::Reference reference = InterpretWithProgress(design.source, graph, run.inputs, options);
  if (NoteFailure(reference, run)) return run;

  host::Device& device = steps.open(image, reference.results);
  host::Execution execution =
      Timed(run.seconds.simulate, [&] { return host::Execute(device, design.dataflow, image); });
  const std::vector<uint64_t> readouts = execution.readouts;
  Check(design, graph, std::move(execution), image.is_partitioned, reference, options, run);
  if (const std::optional<host::CardClocks> clocks = device.Clocks())
    NoteCardClocks(design.dataflow.schedule, *clocks, run);
  WarnIfNoRate(design, run);
  if (steps.conclude) steps.conclude(image, readouts, options, run);
  return run;
}

}  // namespace

// A card has met its clock in the vendor's tools, which outrank the estimate.
std::string WhyNoRate(const rtlgen::Design& design, const HardwareRun& run) {
  if (!run.card_clock_mhz) return rtlgen::WhyNoRate(design.dataflow.schedule, run.timing);
  return *run.card_clock_mhz == 0 ? "no rate is quoted: the xclbin does not record its clock" : "";
}

Run RunOnDevice(host::Device& device, const rtlgen::Design& design, const graphs::Graph& graph, ir::Inputs inputs,
                reference::Tolerance tolerance) {
  return RunAndCheck({[&](host::Image&, const ir::Results&) -> host::Device& { return device; }}, design, graph,
                     std::move(inputs), tolerance);
}

Run SimulateDesign(const rtlgen::Design& design, const graphs::Graph& graph, const RunOptions& options) {
  ir::Inputs inputs = Bind(design.source, graph, options.settings);
  WatchedRun watched(design, graph, options);
  Run run =
      RunAndCheck({std::bind_front(&WatchedRun::Open, &watched), std::bind_front(&WatchedRun::Conclude, &watched)},
                  design, graph, std::move(inputs), options.tolerance);
  run.seconds.build = watched.BuildSeconds();
  return run;
}

void RequireModel(const rtlgen::Design& design) {
  if (!design.replaced.empty())
    throw UserError("the cycle model knows only Edgemill's own modules, but " + DescribeReplacements(design) +
                    "; simulate the RTL");
  if (design.dataflow.schedule.IsScheduled()) return;
  if (const std::optional<std::string> why = ir::WhyOnlyPipeline(design.source))
    throw UserError(*why + ", for which there is no cycle model; simulate its RTL");
  throw UserError(
      fmt::format("the cycle model covers only the scheduled engine, and this design is {}; give --preset fast or "
                  "--tune engine=scheduled, or simulate its RTL",
                  design.why_this_engine.empty() ? "the pipeline" : design.why_this_engine));
}

// The interpreter's memory and the image's are never held together, so it must allow for any grouping of terms.
Run ModelDesign(const rtlgen::Design& design, const graphs::Graph& graph, ir::Inputs inputs,
                const RunOptions& options) {
  RequireModel(design);
  Run run{.inputs = std::move(inputs)};
  const reference::InterpretOptions any_order{.tolerance = options.tolerance};
  reference::Reference reference = InterpretWithProgress(design.source, graph, run.inputs, any_order);
  if (NoteFailure(reference, run)) return run;

  host::Image image = LayOut(design, graph, run);
  Profiler profiler(design.dataflow);
  host::Execution execution = Timed(run.seconds.simulate, [&] {
    return sim::cycles::RunModel(design.dataflow, design.board, image, options.simulation.seed,
                                 [&](const sim::Launch& launch) { profiler.See(launch); });
  });
  run.profile = std::move(profiler).Finish(execution.readouts);
  image.arguments.clear();
  Check(design, graph, std::move(execution), image.is_partitioned, reference, any_order, run);
  run.verified = false;
  WarnIfNoRate(design, run);
  if (!run.HasResults()) return run;
  run.results.properties = std::move(reference.results.properties);
  run.results.variables = std::move(reference.results.variables);
  return run;
}

Run RunReference(const ir::Program& program, const graphs::Graph& graph, const Settings& settings) {
  Run run{.inputs = Bind(program, graph, settings)};
  reference::Reference reference =
      Timed(run.seconds.simulate, [&] { return InterpretWithProgress(program, graph, run.inputs); });
  if (NoteFailure(reference, run)) return run;
  run.results = std::move(reference.results);
  NoteOutcome(program, run);
  return run;
}

}  // namespace edgemill::api
