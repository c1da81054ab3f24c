#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/bench_command.h"
#include "cli/cache_command.h"
#include "cli/command.h"
#include "cli/compile_command.h"
#include "cli/explore_command.h"
#include "cli/graph_command.h"
#include "cli/interrupts.h"
#include "cli/run_command.h"
#include "cli/synth_command.h"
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
  Action action;
  AddRunCommand(app, action);
  AddCompileCommand(app, action);
  AddSynthCommand(app, action);
  AddGraphCommand(app, action);
  AddBenchCommand(app, action);
  AddExploreCommand(app, action);
  AddCacheCommand(app, action);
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
  ForwardInterrupts();
  const ExitStatus status = action();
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
