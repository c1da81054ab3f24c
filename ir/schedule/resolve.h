#pragma once

#include "ir/program.h"
#include "ir/schedule/schedule.h"
#include "target/board.h"

namespace edgemill::ir {

// Settles every choice but chip_vertices and tile_vertices, which stay 0 unless they are asked for, since they depend
// on the program's storage. An engine of kAuto becomes the scheduled one, unless only the pipeline can take the user's
// other choices. A request for more than the pipeline has is migrated. Throws UserError, with the nearest possible
// choice, where choices conflict.
Schedule Resolve(const ScheduleRequest& request, const Program& program, const target::Board& board);

}  // namespace edgemill::ir
