#pragma once

#include "rtlgen/netlist/sources.h"

namespace edgemill::sim {

// The design as Yosys maps it, in Verilog with the same top module, and a model of each kind of cell. It is cached.
rtlgen::Sources NetlistSources(const rtlgen::Sources& design);

}  // namespace edgemill::sim
