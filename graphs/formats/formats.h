#pragma once

#include <string>

#include "graphs/graph.h"
#include "graphs/input.h"
#include "graphs/options.h"

// Chooses a reader. The graph has at least one vertex, and the load options are not yet applied.
namespace edgemill::graphs {

Graph ReadGraphFile(const std::string& path, const ReadOptions& options);

// For the formats that keep a graph in one file.
Graph ReadGraphInput(Input input, const ReadOptions& options);

}  // namespace edgemill::graphs
