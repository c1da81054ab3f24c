#pragma once

#include "cli/command.h"

namespace edgemill::cli {

void AddRunCommand(CLI::App& app, Action& action);

}  // namespace edgemill::cli
