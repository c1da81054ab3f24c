#include "api/workbench/simulation.h"

#include <fmt/core.h>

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

WatchedRun::WatchedRun(const rtlgen::Design& design, const graphs::Graph& graph, const RunOptions& options)
    : design_(design),
      graph_(graph),
      options_(options),
      simulation_(AtClocksOf(design.dataflow.schedule, options.simulation)) {}

host::Device& WatchedRun::Open(host::Image& image, const ir::Results& expected) {
  const auto start = std::chrono::steady_clock::now();
  executable_ = BuildFor(wiring_, options_, expected.edges_processed);
  build_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (options_.trace_sweep) simulation_.traced = CyclesOfSweep(image, *options_.trace_sweep);
  board_ = sim::OpenSimulatedBoard(executable_, design_.board, simulation_);
  monitors_.emplace(wiring_, *board_);

  // A broken module may keep a loop going up to its limit, which can take hours.
  const bool is_limited = !design_.replaced.empty() && ir::FloatDecidedLoops(design_.source).empty();
  const auto see_launch = [this, is_limited, due = expected.iterations](const sim::Launch& launch) {
    profiler_.See(launch);
    has_run_away_ = is_limited && profiler_.Iteration() > 2 * due + 16;
    if (has_run_away_)
      throw host::DeviceFault(fmt::format("the run was stopped after {} iterations, since the reference ends after {}",
                                          profiler_.Iteration().value(), due));
  };
  watch_.emplace(
      wiring_, *board_, image.homes, graph_.out_edges.EdgeCount(),
      sim::SweepWatch::Listeners{see_launch, [this](const sim::Written& written) { profiler_.See(written); }});
  return *board_;
}

std::unique_ptr<sim::SimulatedBoard> WatchedRun::OpenUntraced() const {
  sim::SimulationOptions untraced = simulation_;
  untraced.trace_file.clear();
  return sim::OpenSimulatedBoard(executable_, design_.board, untraced);
}

// The same seed gives the same cycles, so a first run finds them.
sim::model::CycleRange WatchedRun::CyclesOfSweep(host::Image& image, uint64_t number) const {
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

std::optional<Diagnosis> WatchedRun::Retrace(host::Image& image, const ir::Inputs& inputs,
                                             const reference::InterpretOptions& options) const {
  const Progress progress("Looking for the first wrong value");
  Witness witness(wiring_, OpenUntraced(), image, graph_.out_edges.EdgeCount());
  return FindFirstWrong(design_.dataflow, graph_, inputs, options, image.homes, witness);
}

void WatchedRun::Explain(host::Image& image, const reference::InterpretOptions& options,
                         std::optional<uint64_t> failed_at, Run& run) const {
  const auto blame = [&](const sim::Finding& finding) {
    constexpr uint64_t kCyclesBefore = 100;
    run.fault = {
        {finding.cycle - std::min(finding.cycle, kCyclesBefore), finding.cycle}, finding.instance, finding.link};
  };
  if (const std::optional<sim::Finding>& breach = monitors_->Breach(); breach && !breach->is_replaced) {
    blame(*breach);
    run.problems.push_back("a rule was broken first, in " + breach->text);
  } else if (run.status == Status::kMismatch || has_run_away_) {
    if (!watch_->IsWhole()) return;
    if (const std::optional<Diagnosis> found =
            Retrace(image, run.inputs,
                    has_run_away_ ? options : reference::ReplayOf(run.results, options.tolerance, options.grouping))) {
      run.fault = found->fault;
      std::ranges::copy(found->lines, std::back_inserter(run.problems));
    } else {
      run.problems.emplace_back(
          "every sweep gave every vertex the right values, so the fault lies in a total, on the edges or in saving the "
          "results");
    }
  } else if (failed_at) {
    run.status = Status::kBreach;
    blame(monitors_->Breach().value_or(sim::Finding{.cycle = *failed_at}));
  } else if (const std::optional<sim::Finding> finding = monitors_->ExplainHang();
             finding && run.status == Status::kHung) {
    blame(*finding);
    run.problems = {"the design has stopped moving; " + finding->text};
  }
}

void WatchedRun::Conclude(host::Image& image, const std::vector<uint64_t>& readouts,
                          const reference::InterpretOptions& options, Run& run) {
  const std::optional<uint64_t> failed_at = board_->HasFailed() ? std::optional(board_->Cycle()) : std::nullopt;
  if (board_->Cycle() < simulation_.traced.first)
    run.warnings.push_back(fmt::format("the trace is empty, since the run ended in cycle {}", board_->Cycle()));
  board_.reset();  // Which completes the trace.
  if (run.HasResults() && watch_->IsWhole()) run.profile = std::move(profiler_).Finish(readouts);
  if (run.status == Status::kMismatch || run.status == Status::kHung) {
    Explain(image, options, failed_at, run);
    if (!design_.replaced.empty())
      run.problems.push_back("all of this design is Edgemill's own, except that " + DescribeReplacements(design_));
  } else if (monitors_->Breach()) {
    run.warnings.push_back("a rule was broken, though no result shows it, in " + monitors_->Breach()->text);
  }
  const std::filesystem::path layout = LayoutFileOf(simulation_.trace_file);
  if (!simulation_.trace_file.empty() && !WriteWaveLayout(wiring_, simulation_, run.fault))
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
