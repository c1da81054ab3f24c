#pragma once

#include "edgemill/ir/lowering/engine_kernels.h"

namespace edgemill::ir {

// Adds the controller, the host's control port and the counters to a design that has its pipelines, with every wire
// that is not a stream, and lists the readouts.
void AddControl(Dataflow& design, const EngineKernels& kernels);

}  // namespace edgemill::ir
