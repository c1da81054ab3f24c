#pragma once

#include "edgemill/ir/lowering/engine_kernels.h"
#include "edgemill/ir/lowering/floorplan.h"

namespace edgemill::ir {

// Adds each pipeline's modules, with their settings, and the streams between them.
void AddPipelines(Dataflow& design, const EngineProgram& plan, const EngineKernels& kernels,
                  const Floorplan& floorplan);

uint32_t FindNode(const Dataflow& design, Module module, uint32_t pipeline);

// The registers on whatever joins one pipeline to another or to the controller: one at each end, since dies may differ.
inline uint32_t CrossingRegisters(const Schedule& schedule) { return schedule.channels > 1 ? 2 : 0; }

}  // namespace edgemill::ir
