#include <fmt/core.h>

#include "bench/page.h"
#include "bench/run_summary.h"
#include "cli/design_flags.h"
#include "cli/flags.h"

namespace edgemill::cli {
namespace {

struct RunFlags {
  api::Request request;
  api::Backend backend = api::Backend::kRtl;
  DesignFlags design;
  std::string values_file;
  std::string edge_values_file;
  std::string report_file;
  std::string trace_file;
  std::string page_file;
};

ExitStatus Run(RunFlags& flags) {
  flags.request.hardware = flags.design.Choices();
  flags.request.run.simulation.trace_file = flags.trace_file;
  flags.request.outputs = {flags.values_file, flags.edge_values_file, flags.report_file, flags.trace_file,
                           flags.page_file};
  flags.request.saves_values = !flags.values_file.empty();
  flags.request.saves_edge_values = !flags.edge_values_file.empty();
  const api::KeptRun kept = api::RunProgram(flags.request, flags.backend);
  const api::RunRecord& record = kept.record;
  if (!flags.report_file.empty()) WriteFile(flags.report_file, api::RunReport(record));
  if (!flags.page_file.empty()) WriteFile(flags.page_file, bench::RunPage(record));
  if (!flags.values_file.empty() && record.run.HasResults()) api::SaveValues(record, flags.values_file);
  if (flags.request.saves_edge_values && record.run.HasResults()) api::SaveEdgeValues(record, flags.edge_values_file);
  // Last, since a reader such as `head` may close the pipe.
  fmt::print("{}", bench::RunSummary(record));
  std::fflush(stdout);
  for (const std::string& warning : record.run.warnings) fmt::print(stderr, "edgemill: warning: {}\n", warning);
  for (const std::string& problem : record.run.problems)
    fmt::print(stderr, "edgemill: {}: {}\n", Name(record.run.status), problem);
  return record.run.status == api::Status::kOk ? ExitStatus::kSuccess : ExitStatus::kRunFailed;
}

}  // namespace

Action DeclareRun(CLI::App& command) {
  using enum api::Backend;
  const auto flags = std::make_shared<RunFlags>();
  api::RunOptions& options = flags->request.run;
  command.footer(
      "Examples:\n"
      "  edgemill run bfs snap:wiki-Vote --set source=30 --values depth.csv\n"
      "  edgemill run pagerank kron:16 --preset fast --set iterations=10 --json report.json\n"
      "  edgemill run pagerank kron:24 --preset fast --set iterations=3 --backend model\n"
      "  edgemill run bfs edges.csv --replace carry_accumulator=mine.v --trace wave.fst --trace-sweep 2\n"
      "  edgemill run mine.cpp edges.csv --backend reference");
  AddProgramArgument(command, flags->request.program);
  command.get_option("PROGRAM")->description(
      "A shipped algorithm such as bfs, a .cpp file, saved IR (.json), or a compiled folder");
  command
      .add_option("GRAPH", flags->request.graph,
                  "A file, a data set such as snap:wiki-Vote, or kron:SCALE, uniform:SCALE, grid:SIDE")
      ->required();
  AddValueFlags(command, options.settings);
  command.add_option("--values", flags->values_file, "Write each vertex's results as CSV");
  command.add_option("--edge-values", flags->edge_values_file, "Write each edge's results as CSV");
  command.add_option("--json", flags->report_file, "Write the report");
  command.add_option("--html", flags->page_file, "Write a page of the speed, the roofline and the stalls");
  command.add_option("--xclbin", options.xclbin, "This design, built for the card that --backend xrt runs it on");
  command.add_option("--card", options.card, "Which card, from 0")->envname("EDGEMILL_CARD");
  AddChoice(
      command, "--backend", flags->backend,
      std::map<std::string, api::Backend>{{"rtl", kRtl}, {"model", kModel}, {"reference", kReference}, {"xrt", kXrt}},
      "What runs the program (rtl)");
  AddIterationLimit(command, options.settings, " (vertices + 1)");
  command
      .add_option("--rtol", options.tolerance.relative,
                  "The most that a float's slack may be, as a share of its magnitude")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  command.add_option("--atol", options.tolerance.absolute, "How far it may differ besides")
      ->check(CLI::Range(0.0, HUGE_VAL));
  const char* simulation = "Simulation";
  command.add_option("--trace", flags->trace_file, "Write an FST waveform, or VCD to a .vcd, and a GTKWave layout")
      ->group(simulation);
  const auto set_cycles = [&options](const std::pair<uint64_t, uint64_t>& cycles) {
    options.simulation.traced = {cycles.first, cycles.second};
  };
  command.add_option_function<std::pair<uint64_t, uint64_t>>("--trace-cycles", set_cycles, "Trace only these cycles")
      ->delimiter(':')
      ->type_name("FIRST:LAST")
      ->check(CLI::NonNegativeNumber)
      ->group(simulation);
  command.add_option("--trace-sweep", options.trace_sweep, "Trace only this sweep, counted from 1")
      ->check(CLI::NonNegativeNumber)
      ->group(simulation);
  command
      .add_option("--stall-probability", options.simulation.stall_probability,
                  "Stall each memory channel at random, by --seed")
      ->check(CLI::Range(0.0, 0.99))
      ->group(simulation);
  command.add_flag("--quick-build", options.quick_build, "Build a slower simulator sooner, for small graphs")
      ->group(simulation);
  AddDesignFlags(command, flags->design);
  AddGraphFlags(command, flags->request.reading);
  return [flags] { return Run(*flags); };
}

}  // namespace edgemill::cli
