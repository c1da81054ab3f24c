// The schedules that one request leaves open, the best first.
#pragma once

#include <string>
#include <vector>

#include "ir/dataflow/dataflow.h"
#include "target/board.h"

namespace edgemill::rtlgen {

struct EngineChoice {
  ir::ScheduleRequest request;  // It names its engine.
  std::string reason;           // Empty if this is just what was asked for, or what `auto` prefers.
};

// One, unless the engine is `auto` and both can take the user's choices, or a migrated request sizes its RAMs.
std::vector<EngineChoice> EnginesToTry(const ir::ScheduleRequest& request, const ir::Program& program,
                                       const target::Board& board);

// The request, and then for `fast` ever smaller ones that keep whatever the user chose.
std::vector<ir::ScheduleRequest> Candidates(const ir::ScheduleRequest& request, const ir::Program& program,
                                            const target::Board& board);

// HBM can feed more engines than `fast` begins with. Given that design, these are larger ones, the fastest first; none
// if the user has chosen the engines or their lanes.
std::vector<ir::ScheduleRequest> LargerCandidates(const ir::ScheduleRequest& request, const ir::Program& program,
                                                  const target::Board& board, const ir::Dataflow& design);

}  // namespace edgemill::rtlgen
