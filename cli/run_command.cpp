#include "cli/run_command.h"

#include <CLI/CLI.hpp>
#include <cmath>

#include "api/values/parameters.h"
#include "api/values/values_csv.h"
#include "bench/run_page.h"
#include "bench/workload.h"
#include "cli/choice_flag.h"
#include "cli/design_flags.h"
#include "cli/graph_flags.h"
#include "cli/output_files.h"
#include "cli/run_summary.h"
#include "dsl/load_program.h"
#include "edgemill/support/error.h"
#include "host/xrt/xrt_board.h"
#include "support/files.h"

namespace edgemill::cli {
namespace {

using enum api::Backend;

struct RunFlags {
  std::string program;
  std::string graph;
  api::Backend backend = kRtl;
  DesignFlags design;
  graphs::ReadOptions reading;
  ValueFlags values;
  api::RunOptions options;
  std::string values_file;
  std::string report_file;
  std::string trace_file;
  std::string page_file;
  std::string xclbin;
  uint32_t card = 0;
};

api::Run RunOnBackend(const RunFlags& flags, const rtlgen::Design& design, const graphs::Graph& graph) {
  if (flags.backend == kRtl) return api::SimulateDesign(design, graph, flags.options);
  ir::Inputs inputs = api::Bind(design.source, graph, flags.options.settings);
  return api::RunOnDevice(*host::OpenXrtBoard(flags.xclbin, design, flags.card), design, graph, std::move(inputs),
                          flags.options.tolerance);
}

ExitStatus RunProgram(RunFlags& flags) {
  if ((flags.backend == kXrt) == flags.xclbin.empty()) throw UserError("--backend xrt and --xclbin FILE go together");
  if (flags.backend != kRtl && !flags.trace_file.empty()) throw UserError("--trace needs --backend rtl");
  api::RunOptions& options = flags.options;
  if (std::isnan(options.tolerance.relative + options.tolerance.absolute))
    throw UserError("--rtol and --atol take numbers, not nan");
  flags.values.ApplyTo(options.settings, flags.reading.seed);
  options.simulation.trace_file = flags.trace_file;
  options.simulation.seed = flags.reading.seed;
  const FileGuard guard = GuardOutputs({flags.values_file, flags.report_file, flags.trace_file, flags.page_file});

  const rtlgen::DesignOptions design_options = flags.design.Options();
  const ir::Program program = dsl::LoadProgram(flags.program);
  api::CheckParameters(program, options.settings);
  std::optional<rtlgen::Design> design;
  if (flags.backend == kReference) {
    rtlgen::CheckOptions(program, design_options);
  } else {
    design = rtlgen::CompileDesign(program, design_options);
  }
  const bench::Workload workload(flags.graph, flags.reading);
  const graphs::Graph& graph = workload.graph;

  api::Run run = design ? RunOnBackend(flags, *design, graph) : api::RunReference(program, graph, options.settings);
  run.seconds.read = workload.read_seconds;
  const api::RunRecord record{
      program, design ? &*design : nullptr, flags.backend, flags.graph, flags.reading, graph, options, run};
  if (!flags.report_file.empty()) WriteFile(flags.report_file, api::RunReport(record));
  if (!flags.page_file.empty()) bench::WriteRunPage(record, flags.page_file);
  if (!flags.values_file.empty() && run.HasResults()) {
    WriteFile(flags.values_file, [&](std::ostream& out) { api::WriteValues(out, program, graph, run.results); });
  }
  // Last, since a reader such as `head` may close the pipe.
  PrintRunSummary(record);
  return run.status == api::Status::kOk ? ExitStatus::kSuccess : ExitStatus::kRunFailed;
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
            std::map<std::string, api::Backend>{{"rtl", kRtl}, {"reference", kReference}, {"xrt", kXrt}},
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
