#pragma once

#include "cli/command.h"

namespace edgemill::cli {

void AddExploreCommand(CLI::App& app, Action& action);

}  // namespace edgemill::cli
