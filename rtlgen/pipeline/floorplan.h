#pragma once

#include <vector>

#include "ir/dataflow/dataflow.h"
#include "rtlgen/lowering/engine_program.h"
#include "target/board.h"

namespace edgemill::rtlgen {

// Where the pipelines lie and how many vertices their RAMs hold. A pipeline's RAMs lie on one die.
struct Floorplan {
  std::vector<uint32_t> dies;  // By pipeline.
  // Of each one's module 17, which has much logic, no RAM, and links that never stall.
  std::vector<uint32_t> update_dies;
  uint32_t chip_vertices = 0;
  ir::RamPlan rams;
};

// Takes the schedule's chip_vertices, or if that is 0 the most that fit, up to 2^19. Throws UserError if the RAMs do
// not fit, with the capacity that would.
Floorplan PlanFloor(const EngineProgram& plan, const ir::Schedule& schedule, const target::Board& board);

}  // namespace edgemill::rtlgen
