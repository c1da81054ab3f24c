#pragma once

#include "rtlgen/pipeline/wiring.h"

namespace edgemill::rtlgen {

// Adds what the host can read: the program's results, the timers, and the counters of work and of stalls.
void AddReadouts(ir::Dataflow& design, const EngineKernels& kernels, Wiring& wiring);

}  // namespace edgemill::rtlgen
