#pragma once

#include <string>
#include <vector>

#include "reference/interpreter.h"

namespace edgemill::reference {

// The first few ways in which `actual` differs from the reference, in words; empty if it is verified. The reference
// should come from Interpret with ReplayOf(actual), and have no failure.
std::vector<std::string> Compare(const ir::Program& program, const graphs::Graph& graph, const Reference& reference,
                                 const ir::Results& actual);

}  // namespace edgemill::reference
