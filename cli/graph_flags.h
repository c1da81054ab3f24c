#pragma once

#include "cli/command.h"
#include "graphs/options.h"

namespace edgemill::cli {

// The flags that say how to read a graph. The graph's own argument is the caller's to add.
void AddGraphFlags(CLI::App& command, graphs::ReadOptions& options);

// The one of them that a download needs.
void AddSnapUrlFlag(CLI::App& command, graphs::ReadOptions& options);

}  // namespace edgemill::cli
