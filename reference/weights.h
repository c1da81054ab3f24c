#pragma once

#include <vector>

#include "edgemill/graphs/graph.h"
#include "edgemill/ir/program.h"

namespace edgemill::ir {

// Throws a UserError that names the first edge whose weight the program cannot take.
void CheckWeights(const Program& program, const graphs::Graph& graph);

// The weights of `edges`, which are the graph's in any order or direction, in the program's type. Empty if the program
// declares none. Fails as CheckWeights does.
std::vector<Bits> EncodeWeights(const Program& program, const graphs::Graph& graph, const graphs::Csr& edges);

}  // namespace edgemill::ir
