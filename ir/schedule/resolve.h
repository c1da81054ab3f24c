#pragma once

#include "ir/program.h"
#include "ir/schedule/schedule.h"
#include "target/board.h"

namespace edgemill::ir {

// Settles every choice but chip_vertices, which stays 0 unless it is asked for, since it depends on the program's
// storage. Throws UserError, with the nearest possible choice, where choices conflict.
Schedule Resolve(const ScheduleRequest& request, const Program& program, const target::Board& board);

// Whether a tuning or one of the program's directives sets the knob.
bool IsChosen(const ScheduleRequest& request, const Program& program, std::string_view knob);

}  // namespace edgemill::ir
