#pragma once

#include <filesystem>

#include "api/run/report.h"

namespace edgemill::bench {

// One self-contained HTML page: the run's MTEPS, its roofline and its pipeline coloured by stalls. A run that failed,
// or had no hardware, gets a page that says so.
void WriteRunPage(const api::RunRecord& record, const std::filesystem::path& file);

}  // namespace edgemill::bench
