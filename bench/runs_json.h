#pragma once

#include "edgemill/bench/measurement.h"
#include "edgemill/ir/json_forms.h"

namespace edgemill::bench {

// Throws UserError, naming `origin`, unless the text is a run's report that this version reads.
Measurement FromReport(const std::string& report, const std::string& origin);

// What the reports of `bench` and `explore` open with: the schema, the version, and every run's own report.
ir::Json RunsJson(Rows rows);

// A row's labels, status and figures.
ir::Json RowJson(const Measurement& row);

}  // namespace edgemill::bench
