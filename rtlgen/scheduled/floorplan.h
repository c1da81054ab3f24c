#pragma once

#include <vector>

#include "rtlgen/lowering/engine_kernels.h"
#include "target/board.h"

namespace edgemill::rtlgen {

// An engine lies on one die, but may lend its accumulators to the next: no link to or from them ever stalls.
struct EnginePlace {
  uint32_t die = 0;
  uint32_t accumulators_die = 0;
};

struct EnginePlaces {
  std::vector<EnginePlace> engines;
  uint32_t controller_die = 0;
};

// Sets the design's RAMs, with chip_vertices and tile_vertices where they are 0, to the largest with which the engines
// fit the board. If their logic never does, it goes by the RAMs alone. Throws UserError if those do not fit either.
EnginePlaces PlanEngines(ir::Dataflow& design, const EngineProgram& plan, const EngineKernels& kernels,
                         const target::Board& board);

}  // namespace edgemill::rtlgen
