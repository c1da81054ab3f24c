#pragma once

#include "cli/command.h"

namespace edgemill::cli {

// graph info, graph convert and graph fetch.
void AddGraphCommand(CLI::App& app, Action& action);

}  // namespace edgemill::cli
