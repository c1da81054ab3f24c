#pragma once

#include <string>

#include "edgemill/graphs/graph.h"
#include "edgemill/graphs/input.h"
#include "edgemill/graphs/options.h"

// Chooses a reader. The graph has at least one vertex, and the load options are not yet applied.
namespace edgemill::graphs {

Graph ReadGraphFile(const std::string& path, const ReadOptions& options);

// For the formats that keep a graph in one file.
Graph ReadGraphInput(Input input, const ReadOptions& options);

}  // namespace edgemill::graphs
