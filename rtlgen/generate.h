#pragma once

#include "edgemill/ir/dataflow/dataflow.h"
#include "edgemill/rtlgen/sources.h"

namespace edgemill::rtlgen {

// The top module, the kernels and the templates that they use.
Sources GenerateVerilog(const ir::Dataflow& design);

}  // namespace edgemill::rtlgen
