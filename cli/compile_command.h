#pragma once

#include "cli/command.h"

namespace edgemill::cli {

void AddCompileCommand(CLI::App& app, Action& action);

}  // namespace edgemill::cli
