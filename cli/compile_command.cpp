#include <fmt/core.h>

#include "bench/run_summary.h"
#include "cli/design_flags.h"
#include "cli/flags.h"

namespace edgemill::cli {
namespace {

struct CompileFlags {
  api::Request request;
  DesignFlags design;
  std::string folder;
  bool explain = false;
  api::FolderGraphs runs;
};

ExitStatus Compile(CompileFlags& flags) {
  flags.request.hardware = flags.design.Choices();
  const rtlgen::Design design = api::Compile(flags.request, flags.runs);
  if (flags.explain) fmt::print("{}", ir::LoopReport(design.source, design.remarks));
  if (flags.folder.empty()) return ExitStatus::kSuccess;
  for (const std::filesystem::path& kept : api::WriteFolder(design, flags.folder, flags.request, flags.runs))
    fmt::print(stderr, "edgemill: warning: the earlier design's edited file is kept as {}; carry your edits over\n",
               kept.string());
  fmt::print("Wrote {} to {}: {}\n", design.verilog.top, flags.folder, bench::DescribeDesign(design));
  return ExitStatus::kSuccess;
}

void AddRunFlags(CLI::App& command, CompileFlags& flags, CLI::Option* output) {
  const char* group = "A run to put in the folder";
  command.add_option("--testbench", flags.runs.testbench, "GRAPH: add a self-checking Verilog testbench")
      ->needs(output)
      ->group(group);
  command.add_option("--image", flags.runs.image, "GRAPH: lay it out for the host program")
      ->needs(output)
      ->group(group);
  AddValueFlags(command, flags.request.run.settings);
  for (const char* flag : {"--set", "--input"}) command.get_option(flag)->group(group);
  AddIterationLimit(command, flags.request.run.settings)->group(group);
  AddGraphFlags(command, flags.request.reading);
}

}  // namespace

Action DeclareCompile(CLI::App& command) {
  const auto flags = std::make_shared<CompileFlags>();
  command.footer(
      "Examples:\n"
      "  edgemill compile pagerank --board u55c -o pagerank-rtl\n"
      "  edgemill compile bfs --preset narrow --testbench kron:6 --set source=3 -o bfs-rtl\n"
      "  edgemill compile mine.cpp --explain --tune edge_lanes=8");
  AddProgramArgument(command, flags->request.program);
  CLI::Option* output = command.add_option("-o,--output", flags->folder, "The folder to write");
  command.add_flag("--explain", flags->explain, "Say what the optimiser did to each loop, or why it did not");
  AddDesignFlags(command, flags->design);
  AddRunFlags(command, *flags, output);
  command.callback([flags, &command] {
    if (flags->folder.empty() && !flags->explain) throw CLI::RequiredError("-o DIR or --explain");
    const size_t settings = command.count("--set") + command.count("--input") + command.count("--max-iterations");
    if (settings > 0 && !flags->runs.testbench && !flags->runs.image)
      throw CLI::ValidationError("--set, --input and --max-iterations change no hardware; add --testbench or --image");
  });
  return [flags] { return Compile(*flags); };
}

}  // namespace edgemill::cli
