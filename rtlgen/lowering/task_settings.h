#pragma once

#include "rtlgen/lowering/control_steps.h"

namespace edgemill::rtlgen {

// Has the current step set up the engine for a task. `loop` is the one around it, if any.
void ConfigureTask(ControlSteps& steps, const EngineProgram& plan, const ir::Schedule& schedule, uint32_t index,
                   const ir::Loop* loop);

ir::NodeId IsInPlace(ControlSteps& steps, const Task& task);

// Updates in place run ahead with values that must later be corrected, which swells a thin frontier. So a loop that can
// push starts in place only with more than four edges a vertex, and else goes over once a frontier is too large to
// push.
ir::NodeId StartsInPlace(ControlSteps& steps);

// Whether pushing the frontier that `pull` has just left would be quicker than a full sweep.
ir::NodeId IsFrontierSmall(ControlSteps& steps, const EngineProgram& plan, const ir::Schedule& schedule,
                           const Task& pull);

}  // namespace edgemill::rtlgen
