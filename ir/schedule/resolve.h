#pragma once

#include "ir/program.h"
#include "ir/schedule/schedule.h"
#include "target/board.h"

namespace edgemill::ir {

EngineKind RequestedEngine(const ScheduleRequest& request);

// Settles every choice but chip_vertices and tile_vertices, which stay 0 unless they are asked for, since they depend
// on the program's storage. An engine of kAuto becomes the scheduled one, unless only the pipeline can take the user's
// other choices. Throws UserError, with the nearest possible choice, where choices conflict.
Schedule Resolve(const ScheduleRequest& request, const Program& program, const target::Board& board);

// Whether a tuning or one of the program's directives sets the knob.
bool IsChosen(const ScheduleRequest& request, const Program& program, std::string_view knob);

}  // namespace edgemill::ir
