#pragma once

#include <vector>

#include "graphs/graph.h"
#include "ir/program.h"

namespace edgemill::bench {

// The vertex from which a program that outputs a distance starts. Null unless it has exactly one.
const ir::Parameter* SourceParameter(const ir::Program& program);

// `count` distinct vertices that have an edge to another vertex, or all if there are fewer. The same on every platform;
// a smaller count gives the first of a larger one's.
std::vector<graphs::VertexRank> SeededSources(const graphs::Graph& graph, uint32_t count, uint64_t seed);

}  // namespace edgemill::bench
