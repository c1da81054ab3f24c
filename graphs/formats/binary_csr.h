#pragma once

#include <iosfwd>

#include "graphs/graph.h"
#include "graphs/input.h"
#include "graphs/options.h"

// The .csr file, whose layout docs/graphs.md gives.
namespace edgemill::graphs {

// Whether the input opens with the file's magic bytes.
bool IsBinaryCsr(Input& input);

Graph ReadBinaryCsr(Input input, const ReadOptions& options);
void WriteBinaryCsr(const Graph& graph, std::ostream& out);

}  // namespace edgemill::graphs
