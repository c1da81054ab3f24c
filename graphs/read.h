#pragma once

#include <string>

#include "graphs/graph.h"
#include "graphs/options.h"

namespace edgemill::graphs {

// Reads a file ("-" is standard input), a data set such as snap:wiki-Vote or a generator such as kron:16, and applies
// the load options. The graph has at least one vertex; anything else throws UserError.
Graph ReadGraph(const std::string& file_dataset_or_generator, const ReadOptions& options = {});

// Its last step: the options that change a graph, whatever its format.
void ApplyLoadOptions(Graph& graph, const std::string& name, const ReadOptions& options);

}  // namespace edgemill::graphs
