#include <fmt/core.h>

#include "cli/flags.h"
#include "edgemill/support/error.h"
#include "rtlgen/replace/working_copy.h"

namespace edgemill::cli {
namespace {

struct ModuleFlags {
  std::string name;
  std::string file;
};

void PrintModuleList() {
  for (const rtlgen::ModuleGroup& group : rtlgen::ListModules()) {
    fmt::print("{}\n", group.title);
    for (const auto& [number, name, summary] : group.modules)
      fmt::print("{:>4} {:<22}{}\n", number == 0 ? "" : std::to_string(number), name, summary);
    fmt::print("\n");
  }
  fmt::print("`edgemill module NAME -o FILE` writes a working copy of one, for --replace NAME=FILE.\n");
}

void WriteWorkingCopy(const ModuleFlags& flags) {
  const std::string copy = rtlgen::WorkingCopy(flags.name);
  if (flags.file.empty()) return fmt::print("{}", copy);
  if (std::filesystem::is_regular_file(flags.file) && file_size(std::filesystem::path(flags.file)) > 0 &&
      ReadFile(flags.file) != copy)
    throw UserError(flags.file + " is there already, and may hold your work; remove it, or choose another name");
  WriteFile(flags.file, copy);
  fmt::print("Wrote {0}; use it with --replace {1}={0}\n", flags.file, flags.name);
}

}  // namespace

Action DeclareModule(CLI::App& command) {
  const auto flags = std::make_shared<ModuleFlags>();
  command.footer(
      "Examples:\n"
      "  edgemill module\n"
      "  edgemill module carry_accumulator -o mine.v\n"
      "  edgemill run bfs kron:10 --replace carry_accumulator=mine.v");
  CLI::Option* name = command.add_option("NAME", flags->name, "The module to copy; without it, all are listed");
  command.add_option("-o,--output", flags->file, "The file to write, instead of standard output")->needs(name);
  return [flags] {
    flags->name.empty() ? PrintModuleList() : WriteWorkingCopy(*flags);
    return ExitStatus::kSuccess;
  };
}

}  // namespace edgemill::cli
