#pragma once

#include <map>
#include <vector>

#include "ir/expression.h"

namespace edgemill::rtlgen {

// A value for each case of a selector. In a case that is missing, any value will do.
using Arms = std::map<uint32_t, ir::NodeId>;

// A tree of selects on the selector's bits.
ir::NodeId Choose(ir::Expressions& nodes, ir::NodeId selector, const Arms& arms, ir::Type type);

// Makes the cases share their dividers, square roots, exponentials and logarithms, which are most of a kernel that has
// any. Only one case is in use at a time, so the operands are selected in place of the results.
void ShareCostlyUnits(ir::Expressions& nodes, ir::NodeId selector, const std::vector<Arms*>& outputs);

}  // namespace edgemill::rtlgen
