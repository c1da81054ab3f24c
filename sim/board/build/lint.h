#pragma once

#include "rtlgen/design.h"

namespace edgemill::sim {

// Has Verilator elaborate the user's Verilog where it stands in the design, which is much quicker than a build. Throws
// UserError, with the line, if it does not compile, or has a port of the wrong width or an output that nothing drives.
// Verilator's other doubts become each replacement's warnings.
void CheckReplacements(rtlgen::Design& design);

}  // namespace edgemill::sim
