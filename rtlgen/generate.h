#pragma once

#include "ir/dataflow/dataflow.h"
#include "rtlgen/netlist/sources.h"

namespace edgemill::rtlgen {

// The top module, the kernels and the templates that they use.
Sources GenerateVerilog(const ir::Dataflow& design);

}  // namespace edgemill::rtlgen
