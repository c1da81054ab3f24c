#pragma once

#include "ir/dataflow/dataflow.h"
#include "rtlgen/lowering/engine_program.h"
#include "target/board.h"

namespace edgemill::rtlgen {

// Where the pipeline lies, and how many vertices its RAMs hold.
struct Floorplan {
  uint32_t die = 0;
  uint32_t chip_vertices = 0;
  ir::RamPlan rams;
};

// Takes the schedule's chip_vertices, or if that is 0 the most that fit, up to 2^19. Throws UserError if the RAMs do
// not fit, with the capacity that would.
Floorplan PlanFloor(const EngineProgram& plan, const ir::Schedule& schedule, const target::Board& board);

}  // namespace edgemill::rtlgen
