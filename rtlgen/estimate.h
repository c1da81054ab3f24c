#pragma once

#include "ir/dataflow/dataflow.h"
#include "rtlgen/netlist/synthesis_report.h"

namespace edgemill::rtlgen {

// What Synthesise would report of each instance's resources, at once and without Yosys. It has no delays.
SynthesisReport EstimateSynthesis(const ir::Dataflow& design);

}  // namespace edgemill::rtlgen
