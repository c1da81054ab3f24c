#pragma once

#include "rtlgen/lowering/engine_kernels.h"
#include "rtlgen/pipeline/floorplan.h"

namespace edgemill::rtlgen {

// Adds each pipeline's modules, with their settings, and the streams between them.
void AddPipelines(ir::Dataflow& design, const EngineProgram& plan, const EngineKernels& kernels,
                  const Floorplan& floorplan);

uint32_t FindNode(const ir::Dataflow& design, ir::Module module, uint32_t pipeline);

// The registers on whatever joins one pipeline to another or to the controller: one at each end, since dies may differ.
inline uint32_t CrossingRegisters(const ir::Schedule& schedule) { return schedule.channels > 1 ? 2 : 0; }

}  // namespace edgemill::rtlgen
