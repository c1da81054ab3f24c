#pragma once

#include "edgemill/ir/lowering/wiring.h"

namespace edgemill::ir {

// Adds what the host can read: the program's results, the timers, and the counters of work and of stalls.
void AddReadouts(Dataflow& design, const EngineKernels& kernels, Wiring& wiring);

}  // namespace edgemill::ir
