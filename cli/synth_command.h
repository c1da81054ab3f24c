#pragma once

#include "cli/command.h"

namespace edgemill::cli {

void AddSynthCommand(CLI::App& app, Action& action);

}  // namespace edgemill::cli
