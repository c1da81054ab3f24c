#pragma once

#include "rtlgen/kernels/pipeline.h"
#include "rtlgen/netlist/netlist.h"

namespace edgemill::rtlgen {

// A module named as the kernel, with the ports clk_i, enable_i (of every register; there is no reset), <input>_i and
// <output>_o. It may instantiate templates: see AddTemplates.
Module KernelModule(const ir::TimedKernel& pipeline);

}  // namespace edgemill::rtlgen
