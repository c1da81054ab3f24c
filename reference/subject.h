#pragma once

#include <string>

#include "graphs/graph.h"
#include "ir/program.h"

namespace edgemill::reference {

// One of an output's values, by its position in ir::Results: "depth of vertex 7", "score of the edge from 7 to 9".
std::string Subject(const ir::Property& property, const graphs::Graph& graph, size_t position);

}  // namespace edgemill::reference
