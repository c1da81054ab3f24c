#pragma once

#include "rtlgen/lowering/control_steps.h"

namespace edgemill::rtlgen {

// A thin sweep that has edges takes two launches: one follows its lists into the accumulators, and one updates.
enum class Pass : uint8_t { kFull, kFollow, kThin };

// Has the current step set up the engine for a task.
void ConfigureTask(ControlSteps& steps, const EngineProgram& plan, const ir::Schedule& schedule, uint32_t index,
                   Pass pass);

}  // namespace edgemill::rtlgen
