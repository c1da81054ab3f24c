#pragma once

#include <vector>

#include "graphs/graph.h"
#include "ir/program.h"

namespace edgemill::reference {

// Throws a UserError that names the first edge whose weight the program cannot take.
void CheckWeights(const ir::Program& program, const graphs::Graph& graph);

// The weights of `edges`, which are the graph's in any order or direction, in the program's type. Empty if the program
// declares none. Fails as CheckWeights does.
std::vector<ir::Bits> EncodeWeights(const ir::Program& program, const graphs::Graph& graph, const graphs::Csr& edges);

// The edges in any direction but kOut, in which the graph has them already.
graphs::Csr DeriveEdges(const graphs::Graph& graph, ir::Direction direction);

}  // namespace edgemill::reference
