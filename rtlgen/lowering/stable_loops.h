#pragma once

#include "ir/program.h"

namespace edgemill::rtlgen {

// Rewrites each loop that runs until properties are stable as one that runs until a variable says so: every sweep that
// updates one of them gains a global reduction of whether it changed.
void LowerStableLoops(ir::Program& program);

}  // namespace edgemill::rtlgen
