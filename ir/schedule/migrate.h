// The pipeline has one channel and no traversal savings. A request for more goes to the scheduled engine.
#pragma once

#include <optional>
#include <string>

#include "ir/program.h"
#include "ir/schedule/schedule.h"

namespace edgemill::ir {

// The first of the user's choices, as they finally stand, that is more than the pipeline has.
std::optional<Tuning> BeyondPipeline(const ScheduleRequest& request, const Program& program);

struct Migration {
  ScheduleRequest request;  // For the scheduled engine.
  std::string note;         // What became of the user's choices; empty if they all stand.
};

// Drops the settings that only the pipeline has, and takes the nearest lanes that are possible. None unless the request
// goes beyond the pipeline and may have been written for it: one for the scheduled engine is held to what it says.
std::optional<Migration> Migrate(const ScheduleRequest& request, const Program& program);

}  // namespace edgemill::ir
