#pragma once

#include "cli/command.h"

namespace edgemill::cli {

void AddCacheCommand(CLI::App& app, Action& action);

}  // namespace edgemill::cli
