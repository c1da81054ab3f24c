#include "api/run/check.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/walk.h"
#include "reference/compare.h"
#include "sim/synth/synthesis.h"
#include "support/progress.h"

namespace edgemill::api {
namespace {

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

}  // namespace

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

host::Image LayOut(const rtlgen::Design& design, const graphs::Graph& graph, Run& run) {
  return Timed(run.seconds.layout, [&] { return host::BuildImage(design.dataflow, design.board, graph, run.inputs); });
}

reference::Reference InterpretWithProgress(const ir::Program& program, const graphs::Graph& graph,
                                           const ir::Inputs& inputs, const reference::InterpretOptions& options) {
  const Progress progress("Interpreting");
  return reference::Interpret(program, graph, inputs, options);
}

void Check(const rtlgen::Design& design, const graphs::Graph& graph, host::Execution execution, bool is_partitioned,
           reference::Reference& reference, const reference::InterpretOptions& options, Run& run) {
  run.hardware = {execution.counters, execution.transfers, sim::KnownTiming(design), is_partitioned, execution.causes};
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

}  // namespace edgemill::api
