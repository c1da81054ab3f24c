#pragma once

#include <map>
#include <vector>

#include "edgemill/ir/expression.h"

namespace edgemill::ir {

// A value for each case of a selector. In a case that is missing, any value will do.
using Arms = std::map<uint32_t, NodeId>;

// A tree of selects on the selector's bits.
NodeId Choose(Expressions& nodes, NodeId selector, const Arms& arms, Type type);

// Makes the cases share their dividers and square roots, which are most of a kernel that has any. Only one case is in
// use at a time, so the operands are selected in place of the results.
void ShareCostlyUnits(Expressions& nodes, NodeId selector, const std::vector<Arms*>& outputs);

}  // namespace edgemill::ir
