#include "cli/compile_command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "api/handover/design_folder.h"
#include "api/handover/make_run_image.h"
#include "api/values/parameters.h"
#include "cli/design_flags.h"
#include "cli/graph_flags.h"
#include "cli/run_summary.h"
#include "dsl/load_program.h"
#include "graphs/read.h"

namespace edgemill::cli {
namespace {

struct CompileFlags {
  std::string program;
  std::string folder;
  bool explain = false;
  DesignFlags design;
  std::optional<std::string> testbench_graph;
  std::optional<std::string> image_graph;
  graphs::ReadOptions reading;
  ValueFlags values;
  std::optional<uint32_t> max_iterations;
};

ExitStatus Compile(const CompileFlags& flags) {
  api::Settings settings{.max_iterations = flags.max_iterations};
  flags.values.ApplyTo(settings, flags.reading.seed);
  const rtlgen::DesignOptions options = flags.design.Options();
  const ir::Program program = dsl::LoadProgram(flags.program);
  if (flags.testbench_graph || flags.image_graph) api::CheckParameters(program, settings);
  const rtlgen::Design design = rtlgen::CompileDesign(program, options);
  if (flags.explain) fmt::print("{}", ir::LoopReport(design.source, design.remarks));
  if (flags.folder.empty()) return ExitStatus::kSuccess;
  const auto run_on = [&](const std::optional<std::string>& graph) -> std::optional<host::RunImage> {
    if (!graph) return std::nullopt;
    return api::MakeRunImage(design, graphs::ReadGraph(*graph, flags.reading), settings);
  };
  const api::FolderRuns runs{run_on(flags.testbench_graph), run_on(flags.image_graph)};
  for (const std::filesystem::path& kept : api::WriteDesignFolder(design, flags.folder, runs))
    fmt::print(stderr, "edgemill: warning: a file of the earlier design had been edited; it is now {}\n",
               kept.string());
  fmt::print("Wrote {} to {}: {}\n", design.verilog.top, flags.folder, DescribeDesign(design));
  return ExitStatus::kSuccess;
}

void AddRunFlags(CLI::App& command, CompileFlags& flags, CLI::Option* output) {
  const char* group = "A run to put in the folder";
  command.add_option("--testbench", flags.testbench_graph, "GRAPH: add a self-checking Verilog testbench")
      ->needs(output)
      ->group(group);
  command.add_option("--image", flags.image_graph, "GRAPH: lay it out for the host program")
      ->needs(output)
      ->group(group);
  AddValueFlags(command, flags.values);
  for (const char* flag : {"--set", "--input"}) command.get_option(flag)->group(group);
  command.add_option("--max-iterations", flags.max_iterations, "The limit of a loop with no count")
      ->check(CLI::Range(1U, UINT32_MAX))
      ->group(group);
  AddGraphFlags(command, flags.reading);
}

}  // namespace

void AddCompileCommand(CLI::App& app, Action& action) {
  const auto flags = std::make_shared<CompileFlags>();
  CLI::App& command =
      *app.add_subcommand("compile", "Write a program's Verilog, IR, Vitis scripts and host program to a folder");
  command.footer(
      "Examples:\n"
      "  edgemill compile pagerank --board u200 -o pagerank-rtl\n"
      "  edgemill compile bfs --preset narrow --testbench kron:6 --set source=3 -o bfs-rtl\n"
      "  edgemill compile mine.cpp --explain --tune edge_lanes=8");
  AddProgramArgument(command, flags->program);
  CLI::Option* output = command.add_option("-o,--output", flags->folder, "The folder to write");
  command.add_flag("--explain", flags->explain, "Say what the optimiser did to each loop, or why it did not");
  AddDesignFlags(command, flags->design);
  AddRunFlags(command, *flags, output);
  command.callback([flags, &action] {
    if (flags->folder.empty() && !flags->explain) throw CLI::RequiredError("-o DIR or --explain");
    const bool has_settings =
        !flags->values.parameters.empty() || !flags->values.inputs.empty() || flags->max_iterations;
    if (has_settings && !flags->testbench_graph && !flags->image_graph)
      throw CLI::ValidationError("--set, --input and --max-iterations change no hardware; add --testbench or --image");
    action = [flags] { return Compile(*flags); };
  });
}

}  // namespace edgemill::cli
