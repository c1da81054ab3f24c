#pragma once

#include "edgemill/ir/program.h"

namespace edgemill::ir {

// Whether the sweep changes a vertex's bits of any watched property; none if it updates none.
std::optional<NodeId> ChangesAny(Program& program, const Sweep& sweep, const std::vector<PropertyId>& watched);

// Rewrites each loop that runs until properties are stable as one that runs until a variable says so: every sweep that
// updates one of them gains a global reduction of whether it changed.
void LowerStableLoops(Program& program);

}  // namespace edgemill::ir
