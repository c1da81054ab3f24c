// The schedules that one request leaves open, the best first.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "ir/program.h"
#include "ir/schedule/schedule.h"
#include "target/board.h"

namespace edgemill::rtlgen {

struct EngineChoice {
  ir::ScheduleRequest request;  // It names its engine.
  std::string reason;           // Empty if it was asked for, or is the scheduled one and comes first.
};

// One, unless the engine is `auto` and both can take the user's choices.
std::vector<EngineChoice> EnginesToTry(const ir::ScheduleRequest& request, const ir::Program& program,
                                       const target::Board& board, const std::set<std::string>& disabled_passes);

// The request, and then for `fast` ever smaller ones that keep whatever the user chose.
std::vector<ir::ScheduleRequest> Candidates(const ir::ScheduleRequest& request, const ir::Program& program,
                                            const target::Board& board);

}  // namespace edgemill::rtlgen
