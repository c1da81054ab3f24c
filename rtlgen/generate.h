#pragma once

#include "ir/dataflow/dataflow.h"
#include "rtlgen/netlist/sources.h"
#include "rtlgen/replace/user_module.h"

namespace edgemill::rtlgen {

// The top module, the kernels and the templates that they use, each under a name that is the design's own.
Sources GenerateVerilog(const ir::Dataflow& design, const std::vector<UserModule>& replacements = {});

}  // namespace edgemill::rtlgen
