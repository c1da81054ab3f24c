#pragma once

#include <string>

#include "rtlgen/netlist/sources.h"

namespace edgemill::rtlgen {

// The kernel's one instance in an xclbin. Its name changes with the Verilog, but not with the Verilog's comments, so a
// host finds it only in an xclbin of the same hardware.
std::string ComputeUnitName(const Sources& sources);

}  // namespace edgemill::rtlgen
