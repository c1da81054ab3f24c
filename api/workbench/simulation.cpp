#include "api/workbench/simulation.h"

#include <fmt/core.h>

#include "api/run/check.h"
#include "api/workbench/wave_layout.h"
#include "edgemill/support/error.h"
#include "ir/walk.h"
#include "sim/board/build/simulator_build.h"
#include "sim/synth/netlist_sources.h"
#include "support/progress.h"

namespace edgemill::api {
namespace {

// A simulator that is built whole runs a fifth faster, which repays its longer build beyond so many edges.
constexpr uint64_t kMostEdgesInParts = 100'000'000;

sim::SimulationOptions AtClocksOf(const ir::Schedule& schedule, sim::SimulationOptions simulation) {
  simulation.clock_mhz = schedule.clock_mhz;
  if (schedule.HasPortClock()) simulation.port_clock_mhz = schedule.port_clock_mhz;
  return simulation;
}

std::filesystem::path BuildFor(const sim::Wiring& wiring, const RunOptions& options, uint64_t edges) {
  const rtlgen::Design& design = wiring.design;
  const ir::Schedule& schedule = design.dataflow.schedule;
  sim::BuildOptions build{schedule.AllMasters(), sim::TraceFormatOf(options.simulation.trace_file),
                          !options.quick_build, schedule.HasPortClock()};
  if (options.of_netlist) return sim::BuildSimulator(sim::NetlistSources(design.verilog), build);
  build.tapped = sim::WatchedNets(wiring);
  const bool is_whole = build.trace != sim::TraceFormat::kNone || edges > kMostEdgesInParts;
  try {
    return is_whole ? sim::BuildSimulator(sim::WithLineMarks(design.verilog, design.replaced), build)
                    : sim::BuildSimulator(sim::CutIntoParts(design), build);
  } catch (const ToolError& error) {
    if (design.replaced.empty()) throw;
    throw UserError(
        fmt::format("cannot build a simulator in which {}: {}", DescribeReplacements(design), error.what()));
  }
}

}  // namespace

Venue::Opened Simulator::Open(host::Image& image, const ir::Results& expected, const RunOptions& options, Run& run) {
  profiler_.emplace(design_.dataflow);
  has_run_away_ = false;
  // A broken module may keep a loop going up to its limit, which can take hours.
  if (!design_.replaced.empty() && ir::FloatDecidedLoops(design_.source).empty()) due_iterations_ = expected.iterations;
  const bool stays = board_ && !board_->HasFailed() && is_quick_ == options.quick_build &&
                     simulation_ == AtClocksOf(design_.dataflow.schedule, options.simulation);
  if (!stays) Start(image, expected.edges_processed, options, run);
  return {*board_, !stays};
}

void Simulator::Start(host::Image& image, uint64_t edges, const RunOptions& options, Run& run) {
  Close();
  simulation_ = AtClocksOf(design_.dataflow.schedule, options.simulation);
  is_quick_ = options.quick_build;
  executable_ = Timed(run.seconds.build, [&] { return BuildFor(wiring_, options, edges); });
  if (options.trace_sweep) simulation_.traced = CyclesOfSweep(image, *options.trace_sweep);
  board_ = sim::OpenSimulatedBoard(executable_, design_.board, simulation_);
  monitors_.emplace(wiring_, *board_);
  watch_.emplace(wiring_, *board_, image.homes, graph_.out_edges.EdgeCount(),
                 sim::SweepWatch::Listeners{[this](const sim::Launch& launch) { SeeLaunch(launch); },
                                            [this](const sim::Written& written) { profiler_->See(written); }});
}

void Simulator::SeeLaunch(const sim::Launch& launch) {
  profiler_->See(launch);
  has_run_away_ = due_iterations_ && profiler_->Iteration() > 2 * *due_iterations_ + 16;
  if (has_run_away_) {
    throw host::DeviceFault(fmt::format("the run was stopped after {} iterations, since the reference ends after {}",
                                        profiler_->Iteration().value(), *due_iterations_));
  }
}

std::unique_ptr<sim::SimulatedBoard> Simulator::OpenUntraced() const {
  sim::SimulationOptions untraced = simulation_;
  untraced.trace_file.clear();
  return sim::OpenSimulatedBoard(executable_, design_.board, untraced);
}

// The same seed gives the same cycles, so a first run finds them.
sim::model::CycleRange Simulator::CyclesOfSweep(host::Image& image, uint64_t number) const {
  const Progress progress(fmt::format("Finding sweep {}", number));
  const std::unique_ptr<sim::SimulatedBoard> board = OpenUntraced();
  const sim::Monitors monitors(wiring_, *board);
  sim::SweepCounter counter(design_.dataflow);
  sim::model::CycleRange cycles;
  uint64_t sweeps = 0;
  const auto see_launch = [&](const sim::Launch& launch) {
    counter.See(launch);
    if (counter.Number() > number) {
      cycles.last = launch.cycle;
      throw host::DeviceFault("the sweep has ended");
    }
    if (counter.Task()->serves && std::exchange(sweeps, counter.Number()) != counter.Number())
      cycles.first = launch.cycle;
  };
  const sim::SweepWatch watch(wiring_, *board, image.homes, graph_.out_edges.EdgeCount(),
                              {see_launch, [](const sim::Written&) {}});
  host::RunJob(*board, host::MakeJob(design_.dataflow, image));
  if (sweeps < number)
    throw UserError(fmt::format("--trace-sweep {}: this run has {} sweep{}", number, sweeps, sweeps == 1 ? "" : "s"));
  return cycles;
}

std::optional<Diagnosis> Simulator::Retrace(host::Image& image, const ir::Inputs& inputs,
                                            const reference::InterpretOptions& options, uint64_t cycles) const {
  const Progress progress("Looking for the first wrong value");
  Witness witness(wiring_, OpenUntraced(), image, graph_.out_edges.EdgeCount(), cycles);
  return FindFirstWrong(design_.dataflow, graph_, inputs, options, image.homes, witness);
}

void Simulator::Explain(host::Image& image, const reference::InterpretOptions& options, Run& run) const {
  constexpr uint64_t kCyclesBefore = 100, kFirstCyclesOfSweep = 300;
  const auto blame = [&](const sim::Finding& finding) {
    run.fault = {
        {finding.cycle - std::min(finding.cycle, kCyclesBefore), finding.cycle}, finding.instance, finding.link};
  };
  if (const std::optional<sim::Finding>& breach = monitors_->Breach(); breach && !breach->is_replaced) {
    blame(*breach);
    run.problems.push_back("a rule was broken first, in " + breach->text);
  } else if (run.status == Status::kMismatch || has_run_away_) {
    if (!watch_->IsWhole()) return;
    const reference::InterpretOptions replay =
        has_run_away_ ? options : reference::ReplayOf(run.results, options.tolerance, options.grouping);
    if (const std::optional<Diagnosis> found = Retrace(image, run.inputs, replay, 2 * board_->Cycle())) {
      run.fault = found->fault;
      std::ranges::copy(found->lines, std::back_inserter(run.problems));
    } else {
      run.problems.emplace_back(
          "every sweep gave every vertex the right values, so the fault lies in a total, on the edges or in saving the "
          "results");
    }
  } else if (run.status == Status::kMemoryError) {
    run.problems = {"the design reports an error from memory, but the simulated board has given none"};
  } else if (const std::optional<uint64_t> began = watch_->EndlessSince()) {
    run.fault = Fault{{*began, *began + kFirstCyclesOfSweep}};
  } else if (board_->HasFailed()) {
    run.status = Status::kBreach;
    blame(monitors_->Breach().value_or(sim::Finding{.cycle = board_->Cycle()}));
  } else if (const std::optional<sim::Finding> finding = monitors_->ExplainHang()) {
    blame(*finding);
    run.problems = {"the design has stopped moving; " + finding->text};
  }
}

void Simulator::PointAtFault(Run& run) const {
  const std::filesystem::path layout = LayoutFileOf(simulation_.trace_file);
  if (!WriteWaveLayout(wiring_, simulation_, run.fault))
    run.warnings.push_back(layout.string() +
                           " is not Edgemill's, so it is kept; remove it to get a layout for this trace");
  if (!run.fault) return;
  constexpr uint64_t kCyclesAfter = 100;
  const auto [first, last] = run.fault->cycles;
  const bool is_traced = !layout.empty() && simulation_.traced.first <= last && last <= simulation_.traced.last;
  run.problems.push_back(
      fmt::format("look at cycles {} to {}: {}", first, last,
                  is_traced ? fmt::format("gtkwave {} {}", simulation_.trace_file.string(), layout.string())
                            : fmt::format("add --trace fault.fst --trace-cycles {}:{}", first, last + kCyclesAfter)));
}

void Simulator::Conclude(host::Image& image, const std::vector<uint64_t>& readouts,
                         const reference::InterpretOptions& options, Run& run) {
  if (board_->Cycle() < simulation_.traced.first)
    run.warnings.push_back(fmt::format("the trace is empty, since the run ended in cycle {}", board_->Cycle()));
  if (run.HasResults() && watch_->IsWhole()) run.profile = std::move(*profiler_).Finish(readouts);
  profiler_.reset();
  const bool has_memory_failed = simulation_.failing_read_beat || simulation_.failing_write_burst;
  if (run.status == Status::kMismatch || run.status == Status::kHung ||
      (run.status == Status::kMemoryError && !has_memory_failed)) {
    Explain(image, options, run);
    if (!design_.replaced.empty())
      run.problems.push_back("all of this design is Edgemill's own, except that " + DescribeReplacements(design_));
  } else if (monitors_->Breach()) {
    run.warnings.push_back("a rule was broken, though no result shows it, in " + monitors_->Breach()->text);
  }
  // A trace is complete only once its board has ended, and monitors stop at their first breach.
  if (!simulation_.trace_file.empty() || monitors_->Breach()) Close();
  PointAtFault(run);
}

std::unique_ptr<host::Device> OpenSimulator(const rtlgen::Design& design, const RunOptions& options) {
  struct Watchers {
    explicit Watchers(const rtlgen::Design& of) : design(of) {}

    const rtlgen::Design design;
    const sim::Wiring wiring{design};
    std::optional<sim::Monitors> monitors;
  };
  const auto watchers = std::make_shared<Watchers>(design);
  auto board = sim::OpenSimulatedBoard(BuildFor(watchers->wiring, options, 0), design.board,
                                       AtClocksOf(design.dataflow.schedule, options.simulation));
  watchers->monitors.emplace(watchers->wiring, *board, sim::Monitors::Ends::kAnyBreach);
  board->Keep(watchers);
  return board;
}

}  // namespace edgemill::api
