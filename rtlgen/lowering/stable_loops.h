#pragma once

#include "ir/program.h"

namespace edgemill::rtlgen {

// Whether the sweep changes a vertex's bits of any watched property; none if it updates none.
std::optional<ir::NodeId> ChangesAny(ir::Program& program, const ir::Sweep& sweep,
                                     const std::vector<ir::PropertyId>& watched);

// Rewrites each loop that runs until properties are stable as one that runs until a variable says so: every sweep that
// updates one of them gains a global reduction of whether it changed.
void LowerStableLoops(ir::Program& program);

}  // namespace edgemill::rtlgen
