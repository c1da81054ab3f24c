#include "edgemill/sim/run.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/ir/reference/compare.h"
#include "edgemill/ir/walk.h"
#include "edgemill/sim/board/simulator_build.h"
#include "edgemill/support/progress.h"

namespace edgemill::sim {
namespace {

template <typename Work>
auto Timed(double& seconds, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

bool NoteFailure(const ir::Reference& reference, Run& run) {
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
      // Rounding let the reference pass where the hardware did not.
      run.status = Status::kFailed;
      run.verified = false;
      run.problems.push_back(ToString(variable.where) + ": " + variable.warning);
    }
  }
  if (run.status != Status::kOk || !run.results.unconverged_loop) return;
  const std::vector<const ir::Loop*> loops = ir::Loops(program);
  const ir::Loop& loop = **std::ranges::find(loops, *run.results.unconverged_loop, &ir::Loop::counter);
  run.status = Status::kNotConverged;
  run.problems.push_back(fmt::format("{}: the loop has not ended after {} passes; raise --max-iterations if it should",
                                     ToString(loop.where), run.inputs.max_iterations));
}

ir::Reference InterpretWithProgress(const ir::Program& program, const graphs::Graph& graph, const ir::Inputs& inputs,
                                    const ir::InterpretOptions& options = {}) {
  const Progress progress("Interpreting");
  return ir::Interpret(program, graph, inputs, options);
}

// `reference` decided every loop for itself, and is replaced if the hardware decided one otherwise.
void Verify(const Design& design, const graphs::Graph& graph, const Execution& execution, ir::Reference reference,
            const ir::InterpretOptions& options, Run& run) {
  const ir::Results& actual = run.results;
  // Updates in place reach the same end in fewer passes, through other values.
  const bool in_place = design.dataflow.host.in_place;
  if (actual.float_decided_trips != reference.results.float_decided_trips ||
      actual.unconverged_loop != reference.results.unconverged_loop) {
    ir::Inputs inputs = run.inputs;
    if (in_place && !actual.unconverged_loop) inputs.max_iterations = UINT32_MAX;
    reference =
        InterpretWithProgress(design.source, graph, inputs, ir::ReplayOf(actual, options.tolerance, options.grouping));
    if (NoteFailure(reference, run)) return;
  }
  if (in_place && actual.unconverged_loop && reference.results.unconverged_loop) return NoteOutcome(design.source, run);
  if (in_place) reference.results.iterations = std::min(reference.results.iterations, actual.iterations);
  run.problems = ir::Compare(design.source, graph, reference, actual);
  if (execution.uncounted_cycles.value_or(0) != 0) {
    run.problems.push_back(
        fmt::format("the design's timer is {} cycles behind the board's clock", *execution.uncounted_cycles));
  }
  run.verified = run.problems.empty();
  if (!run.verified) run.status = Status::kMismatch;
  NoteOutcome(design.source, run);
}

void WarnOfDataExchange(const Design& design, Run& run) {
  const Cycles& cycles = run.hardware->counters.cycles;
  if (cycles.load + cycles.store <= cycles.compute) return;
  run.warnings.push_back(
      fmt::format("data exchange took longer than compute: {} spent {} cycles loading and saving, and {} computing",
                  design.source.name, cycles.load + cycles.store, cycles.compute));
}

// The interpreter goes first, so that a failure costs no build, and a wrapped count no endless run.
Run RunAndCheck(const std::function<Device&()>& open_device, const Design& design, const graphs::Graph& graph,
                ir::Inputs inputs, ir::Tolerance tolerance) {
  Run run{.inputs = std::move(inputs)};
  Image image = Timed(run.seconds.layout, [&] {
    const Progress progress("Laying out the graph");
    return BuildImage(design.dataflow, design.board, graph, run.inputs);
  });
  const ir::InterpretOptions options{.tolerance = tolerance, .grouping = GroupingOf(design.dataflow, image)};
  ir::Reference reference = InterpretWithProgress(design.source, graph, run.inputs, options);
  if (NoteFailure(reference, run)) return run;

  Device& device = open_device();
  Execution execution = Timed(run.seconds.simulate, [&] { return Execute(device, design.dataflow, image); });
  run.hardware = {execution.counters, execution.host_link_bytes, KnownTiming(design)};
  run.results = std::move(execution.results);
  if (execution.ending != Execution::Ending::kFinished) {
    run.status = execution.ending == Execution::Ending::kHung ? Status::kHung : Status::kMemoryError;
    run.problems = {execution.fault};
    return run;
  }
  if (ir::Loops(design.source).empty()) run.results.iterations = 1;
  Verify(design, graph, execution, std::move(reference), options, run);
  WarnOfDataExchange(design, run);
  if (std::string why = WhyNoRate(design.dataflow.schedule, run.hardware->timing); !why.empty())
    run.warnings.push_back(std::move(why));
  return run;
}

}  // namespace

Run RunOnDevice(Device& device, const Design& design, const graphs::Graph& graph, ir::Inputs inputs,
                ir::Tolerance tolerance) {
  return RunAndCheck([&]() -> Device& { return device; }, design, graph, std::move(inputs), tolerance);
}

Run SimulateDesign(const Design& design, const graphs::Graph& graph, ir::Inputs inputs, const RunOptions& options) {
  CheckCapacity(design.dataflow, design.board, graph.out_edges.VertexCount(), graph.out_edges.EdgeCount());
  const ir::Schedule& schedule = design.dataflow.schedule;
  SimulationOptions simulation = options.simulation;
  simulation.clock_mhz = schedule.clock_mhz;
  double build_seconds = 0;
  std::unique_ptr<Device> board;
  const auto open_board = [&]() -> Device& {
    const std::filesystem::path simulator = Timed(build_seconds, [&] {
      return BuildSimulator(design.verilog, {schedule.channels, !simulation.trace_file.empty(), !options.quick_build});
    });
    board = OpenSimulatedBoard(simulator, design.board, simulation);
    return *board;
  };
  Run run = RunAndCheck(open_board, design, graph, std::move(inputs), options.tolerance);
  run.seconds.build = build_seconds;
  return run;
}

Run SimulateDesign(const Design& design, const graphs::Graph& graph, const RunOptions& options) {
  return SimulateDesign(design, graph, Bind(design.source, graph, options.settings), options);
}

Run RunReference(const ir::Program& program, const graphs::Graph& graph, const Settings& settings) {
  Run run{.inputs = Bind(program, graph, settings)};
  ir::Reference reference =
      Timed(run.seconds.simulate, [&] { return InterpretWithProgress(program, graph, run.inputs); });
  if (NoteFailure(reference, run)) return run;
  run.results = std::move(reference.results);
  NoteOutcome(program, run);
  return run;
}

}  // namespace edgemill::sim
