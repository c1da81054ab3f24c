#pragma once

#include <filesystem>

#include "edgemill/sim/report.h"

namespace edgemill::bench {

// One self-contained HTML page: the run's MTEPS, its roofline and its pipeline coloured by stalls. A run that failed,
// or had no hardware, gets a page that says so.
void WriteRunPage(const sim::RunRecord& record, const std::filesystem::path& file);

}  // namespace edgemill::bench
