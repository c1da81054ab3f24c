#pragma once

#include <functional>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace edgemill::cli {

enum class ExitStatus : int { kSuccess = 0, kRunFailed = 1, kBadInput = 2, kInternal = 3 };

using Action = std::function<ExitStatus()>;

// Each declares a command's flags, and returns what to do if that command is the one given.
Action DeclareRun(CLI::App& command);
Action DeclareCompile(CLI::App& command);
Action DeclareSynth(CLI::App& command);
Action DeclareGraph(CLI::App& command);
Action DeclareBench(CLI::App& command);
Action DeclareExplore(CLI::App& command);
Action DeclareModule(CLI::App& command);
Action DeclareCache(CLI::App& command);

}  // namespace edgemill::cli
