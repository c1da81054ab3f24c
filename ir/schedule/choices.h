// What the user chose, in a program's directives and in a request's tunings.
#pragma once

#include "ir/program.h"
#include "ir/schedule/schedule.h"

namespace edgemill::ir {

// The directives and then the tunings, less those that the request drops. A later one overrides an earlier. Throws
// UserError for a directive that has no knob, or that contradicts another.
std::vector<Tuning> UserChoices(const ScheduleRequest& request, const Program& program);

bool IsChosen(const ScheduleRequest& request, const Program& program, std::string_view knob);

// The preset's, unless a tuning names another.
EngineKind RequestedEngine(const ScheduleRequest& request);

ScheduleRequest WithEngine(ScheduleRequest request, EngineKind engine);

// Whether the engine has a part for the choice, whatever its value.
bool HasPartFor(EngineKind engine, const Tuning& choice);

}  // namespace edgemill::ir
