#pragma once

#include "rtlgen/lowering/control_steps.h"

namespace edgemill::rtlgen {

// Records the steps that run a task, full or thin as its frontier decides, and that take in its results.
void LaunchTask(ControlSteps& steps, const EngineProgram& plan, const Accumulators& accumulators,
                const ir::Schedule& schedule, uint32_t index);

}  // namespace edgemill::rtlgen
