#pragma once

#include "api/run/report.h"
#include "bench/measurement.h"
#include "support/json.h"

namespace edgemill::bench {

// Throws UserError, naming `origin`, unless the text is a run's report that this version reads.
Measurement FromReport(const std::string& report, const std::string& origin);
inline Measurement FromRecord(const api::RunRecord& run) { return FromReport(api::RunReport(run), run.graph_source); }

// What the reports of `bench` and `explore` open with: the schema, the version, and every run's own report.
Json RunsJson(Rows rows);

// A row's labels, status and figures.
Json RowJson(const Measurement& row);

}  // namespace edgemill::bench
