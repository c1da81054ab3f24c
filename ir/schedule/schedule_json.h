#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "ir/schedule/schedule.h"

namespace edgemill::ir {

// A schedule file that names every choice.
nlohmann::ordered_json ToJson(const Schedule& schedule);

// Each reads a schedule file, or the "schedule" member of a report or a saved design. `origin` names it in errors.
ScheduleRequest ReadSchedule(const nlohmann::ordered_json& document, std::string_view origin);
ScheduleRequest LoadSchedule(const std::filesystem::path& file);

}  // namespace edgemill::ir
