#pragma once

#include "edgemill/ir/dataflow/dataflow.h"

namespace edgemill::ir {

// A verified program as a verified design. Throws UserError, with the nearest possible choice, for a schedule that
// cannot be built.
Dataflow Lower(const Program& program, const ScheduleRequest& request, const Board& board);

// How many vertices that design would hold on chip, without building it; 0 if its state does not fit.
uint32_t ChipVertices(const Program& program, const ScheduleRequest& request, const Board& board);

}  // namespace edgemill::ir
