#pragma once

#include "rtlgen/lowering/engine_kernels.h"

namespace edgemill::rtlgen {

// Adds the controller, the host's control port and the counters to a design that has its pipelines, with every wire
// that is not a stream, and lists the readouts.
void AddControl(ir::Dataflow& design, const EngineKernels& kernels);

}  // namespace edgemill::rtlgen
