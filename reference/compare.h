#pragma once

#include <string>
#include <vector>

#include "edgemill/ir/reference/interpreter.h"

namespace edgemill::ir {

// The first few ways in which `actual` differs from the reference, in words; empty if it is verified. The reference
// should come from Interpret with ReplayOf(actual), and have no failure.
std::vector<std::string> Compare(const Program& program, const graphs::Graph& graph, const Reference& reference,
                                 const Results& actual);

}  // namespace edgemill::ir
