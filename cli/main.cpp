#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/interrupts.h"
#include "edgemill/support/error.h"
#include "support/installation.h"
#include "support/progress.h"

namespace edgemill::cli {
namespace {

ExitStatus Dispatch(int argc, char** argv) {
  CLI::App app("Compiles graph algorithms to FPGA hardware, and simulates it.", "edgemill");
  app.set_version_flag("--version", fmt::format("edgemill {}", Version()));
  app.require_subcommand(1);
  app.failure_message([](const CLI::App* command, const CLI::Error& error) {
    return "edgemill: error: " + CLI::FailureMessage::simple(command, error);
  });
  std::map<std::string, Action> actions;
  const auto add = [&](const char* name, Action (*declare)(CLI::App&), const char* help) {
    actions[name] = declare(*app.add_subcommand(name, help));
  };
  add("run", DeclareRun, "Compile a program, simulate its RTL on a graph, and verify the results");
  add("compile", DeclareCompile, "Write a program's Verilog, IR, Vitis scripts and host program to a folder");
  add("synth", DeclareSynth, "Estimate a design's resources and longest path with Yosys");
  add("graph", DeclareGraph, "Describe, convert or download a graph");
  add("bench", DeclareBench, "Tabulate simulated MTEPS of programs x graphs x presets");
  add("explore", DeclareExplore, "Sweep schedules, and find the best for a program and a graph");
  add("module", DeclareModule, "List the hardware's modules, or write a copy of one to change");
  add("cache", DeclareCache, "Show or clear what earlier runs have built");
  app.footer(
      "Examples:\n"
      "  edgemill run pagerank kron:10\n"
      "  edgemill run mine.cpp edges.csv --values results.csv\n"
      "  edgemill compile bfs -o bfs-rtl\n"
      "  edgemill run --help");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::kSuccess : ExitStatus::kBadInput;
  }
  ShowProgress(true);
  HandleSignals();
  const ExitStatus status = actions.at(app.get_subcommands().front()->get_name())();
  EndIfInterrupted();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw UserError("cannot write to standard output");
  return status;
}

int Fail(ExitStatus status, std::string_view label, std::string_view message) {
  EndIfInterrupted();
  fmt::print(stderr, "edgemill: {}: {}\n", label, message);
  return static_cast<int>(status);
}

}  // namespace
}  // namespace edgemill::cli

int main(int argc, char** argv) {
  using edgemill::cli::ExitStatus;
  using edgemill::cli::Fail;
  try {
    return static_cast<int>(edgemill::cli::Dispatch(argc, argv));
  } catch (const edgemill::UserError& error) {
    return Fail(ExitStatus::kBadInput, "error", error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return Fail(ExitStatus::kBadInput, "error", error.what());
  } catch (const edgemill::ToolError& error) {
    return Fail(ExitStatus::kInternal, "error", error.what());
  } catch (const std::exception& error) {
    return Fail(ExitStatus::kInternal, "internal error", error.what());
  }
}
