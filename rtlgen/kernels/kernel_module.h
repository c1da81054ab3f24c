#pragma once

#include "edgemill/ir/pipeline/pipeline.h"
#include "edgemill/rtlgen/netlist.h"

namespace edgemill::rtlgen {

// A module named as the kernel, with the ports clk_i, enable_i (of every register; there is no reset), <input>_i and
// <output>_o. It may instantiate templates: see AddTemplates.
Module KernelModule(const ir::Pipeline& pipeline);

}  // namespace edgemill::rtlgen
