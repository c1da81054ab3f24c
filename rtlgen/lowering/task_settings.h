#pragma once

#include "edgemill/ir/lowering/control_steps.h"

namespace edgemill::ir {

// Has the current step set up the engine for a pass. `loop` is the one around it, if any.
void ConfigurePass(ControlSteps& steps, const EngineProgram& plan, const Schedule& schedule, uint32_t index,
                   const Loop* loop);

NodeId IsInPlace(ControlSteps& steps, const Pass& pass);

// Updates in place run ahead with values that must later be corrected, which swells a thin frontier. So a loop that can
// push starts in place only with more than four edges a vertex, and else goes over once a frontier is too large to
// push.
NodeId StartsInPlace(ControlSteps& steps);

// Whether pushing the frontier that `pull` has just left would be quicker than a full sweep.
NodeId IsFrontierSmall(ControlSteps& steps, const EngineProgram& plan, const Schedule& schedule, const Pass& pull);

}  // namespace edgemill::ir
