#include "edgemill/cli/run_command.h"

#include <CLI/CLI.hpp>
#include <cmath>

#include "edgemill/bench/run_page.h"
#include "edgemill/bench/workload.h"
#include "edgemill/cli/choice_flag.h"
#include "edgemill/cli/design_flags.h"
#include "edgemill/cli/graph_flags.h"
#include "edgemill/cli/output_files.h"
#include "edgemill/cli/run_summary.h"
#include "edgemill/dsl/load_program.h"
#include "edgemill/sim/parameters.h"
#include "edgemill/sim/values_csv.h"
#include "edgemill/sim/xrt/xrt_board.h"
#include "edgemill/support/error.h"
#include "edgemill/support/files.h"

namespace edgemill::cli {
namespace {

using enum sim::Backend;

struct RunFlags {
  std::string program;
  std::string graph;
  sim::Backend backend = kRtl;
  DesignFlags design;
  graphs::ReadOptions reading;
  ValueFlags values;
  sim::RunOptions options;
  std::string values_file;
  std::string report_file;
  std::string trace_file;
  std::string page_file;
  std::string xclbin;
  uint32_t card = 0;
};

sim::Run RunOnBackend(const RunFlags& flags, const sim::Design& design, const graphs::Graph& graph) {
  if (flags.backend == kRtl) return sim::SimulateDesign(design, graph, flags.options);
  ir::Inputs inputs = sim::Bind(design.source, graph, flags.options.settings);
  return sim::RunOnDevice(*sim::OpenXrtBoard(flags.xclbin, design, flags.card), design, graph, std::move(inputs),
                          flags.options.tolerance);
}

ExitStatus RunProgram(RunFlags& flags) {
  if ((flags.backend == kXrt) == flags.xclbin.empty()) throw UserError("--backend xrt and --xclbin FILE go together");
  if (flags.backend != kRtl && !flags.trace_file.empty()) throw UserError("--trace needs --backend rtl");
  sim::RunOptions& options = flags.options;
  if (std::isnan(options.tolerance.relative + options.tolerance.absolute))
    throw UserError("--rtol and --atol take numbers, not nan");
  flags.values.ApplyTo(options.settings, flags.reading.seed);
  options.simulation.trace_file = flags.trace_file;
  options.simulation.seed = flags.reading.seed;
  const FileGuard guard = GuardOutputs({flags.values_file, flags.report_file, flags.trace_file, flags.page_file});

  const sim::DesignOptions design_options = flags.design.Options();
  const ir::Program program = dsl::LoadProgram(flags.program);
  sim::CheckParameters(program, options.settings);
  std::optional<sim::Design> design;
  if (flags.backend == kReference) {
    sim::CheckOptions(program, design_options);
  } else {
    design = sim::CompileDesign(program, design_options);
  }
  const bench::Workload workload(flags.graph, flags.reading);
  const graphs::Graph& graph = workload.graph;

  sim::Run run = design ? RunOnBackend(flags, *design, graph) : sim::RunReference(program, graph, options.settings);
  run.seconds.read = workload.read_seconds;
  const sim::RunRecord record{
      program, design ? &*design : nullptr, flags.backend, flags.graph, flags.reading, graph, options, run};
  if (!flags.report_file.empty()) WriteFile(flags.report_file, sim::RunReport(record));
  if (!flags.page_file.empty()) bench::WriteRunPage(record, flags.page_file);
  if (!flags.values_file.empty() && run.HasResults()) {
    WriteFile(flags.values_file, [&](std::ostream& out) { sim::WriteValues(out, program, graph, run.results); });
  }
  // Last, since a reader such as `head` may close the pipe.
  PrintRunSummary(record);
  return run.status == sim::Status::kOk ? ExitStatus::kSuccess : ExitStatus::kRunFailed;
}

}  // namespace

void AddRunCommand(CLI::App& app, Action& action) {
  const auto flags = std::make_shared<RunFlags>();
  CLI::App& command =
      *app.add_subcommand("run", "Compile a program, simulate its RTL on a graph, and verify the results");
  command.footer(
      "Examples:\n"
      "  edgemill run bfs snap:wiki-Vote --set source=30 --values depth.csv\n"
      "  edgemill run pagerank kron:16 --preset fast --set iterations=10 --json report.json\n"
      "  edgemill run mine.cpp edges.csv --backend reference");
  AddProgramArgument(command, flags->program);
  command
      .add_option("GRAPH", flags->graph,
                  "A file, a data set such as snap:wiki-Vote, or kron:SCALE, uniform:SCALE, grid:SIDE")
      ->required();
  AddValueFlags(command, flags->values);
  command.add_option("--values", flags->values_file, "Write each vertex's results as CSV");
  command.add_option("--json", flags->report_file, "Write the report");
  command.add_option("--html", flags->page_file, "Write a page of the speed, the roofline and the stalls");
  command.add_option("--xclbin", flags->xclbin, "This design, built for the card that --backend xrt runs it on");
  command.add_option("--card", flags->card, "Which card, from 0")->envname("EDGEMILL_CARD");
  AddChoice(command, "--backend", flags->backend,
            std::map<std::string, sim::Backend>{{"rtl", kRtl}, {"reference", kReference}, {"xrt", kXrt}},
            "What runs the program (rtl)");
  command
      .add_option("--max-iterations", flags->options.settings.max_iterations,
                  "The limit of a loop with no count (vertices + 1)")
      ->check(CLI::Range(1U, UINT32_MAX));
  command
      .add_option("--rtol", flags->options.tolerance.relative,
                  "The most that a float's slack may be, as a share of its terms' magnitudes")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  command.add_option("--atol", flags->options.tolerance.absolute, "How far it may differ besides")
      ->check(CLI::Range(0.0, HUGE_VAL));
  const char* simulation = "Simulation";
  command.add_option("--trace", flags->trace_file, "Write a VCD waveform")->group(simulation);
  command
      .add_option("--stall-probability", flags->options.simulation.stall_probability,
                  "Stall each memory channel at random, by --seed")
      ->check(CLI::Range(0.0, 0.99))
      ->group(simulation);
  command.add_flag("--quick-build", flags->options.quick_build, "Build a slower simulator sooner, for small graphs")
      ->group(simulation);
  AddDesignFlags(command, flags->design);
  AddGraphFlags(command, flags->reading);
  command.callback([flags, &action] { action = [flags] { return RunProgram(*flags); }; });
}

}  // namespace edgemill::cli
