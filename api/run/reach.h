// How much of a graph a run from some source came to.
#pragma once

#include <optional>

#include "graphs/graph.h"
#include "ir/execution.h"

namespace edgemill::api {

// The vertices with a finite distance, if the program outputs one. Otherwise those to which a path leads from one of
// its vertex parameters, the way that its first sweep over edges passes values. None if it has neither.
std::optional<uint64_t> VerticesReached(const ir::Program& program, const graphs::Graph& graph,
                                        const ir::Inputs& inputs, const ir::Results& results);

// The edges that leave a reached vertex, undirected ones once. None unless the program outputs a distance.
std::optional<uint64_t> EdgesReached(const ir::Program& program, const graphs::Graph& graph,
                                     const ir::Results& results);

}  // namespace edgemill::api
