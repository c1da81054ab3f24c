#pragma once

#include "cli/command.h"

namespace edgemill::cli {

void AddBenchCommand(CLI::App& app, Action& action);

}  // namespace edgemill::cli
