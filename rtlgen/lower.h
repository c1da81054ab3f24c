#pragma once

#include "ir/dataflow/dataflow.h"
#include "target/board.h"

namespace edgemill::rtlgen {

// A verified program as a verified design. Throws UserError, with the nearest possible choice, for a schedule that
// cannot be built.
ir::Dataflow Lower(const ir::Program& program, const ir::ScheduleRequest& request, const target::Board& board);

// How many vertices that design would hold on chip, without wiring it; 0 if its state does not fit.
uint32_t ChipVertices(const ir::Program& program, const ir::ScheduleRequest& request, const target::Board& board);

}  // namespace edgemill::rtlgen
