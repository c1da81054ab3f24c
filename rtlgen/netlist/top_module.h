#pragma once

#include "ir/dataflow/dataflow.h"
#include "rtlgen/netlist/netlist.h"

namespace edgemill::rtlgen {

std::string TopName(const ir::Dataflow& design);

// An instance for each node of the design, a buffer for each link that has one, and the ports of a Vitis kernel.
Module TopModule(const ir::Dataflow& design);

}  // namespace edgemill::rtlgen
