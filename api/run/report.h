#pragma once

#include <string>
#include <string_view>

#include "api/run/run.h"
#include "graphs/options.h"

namespace edgemill::api {

// The version of every command's report.
constexpr int kReportSchema = 1;

enum class Backend : uint8_t { kRtl, kReference, kXrt };

std::string_view Name(Backend backend);
std::string_view Name(Status status);

// A run with all that is needed to repeat it.
struct RunRecord {
  const ir::Program& program;
  const rtlgen::Design* design;  // Null for the reference interpreter.
  Backend backend;
  const std::string& graph_source;
  const graphs::ReadOptions& read_options;
  const graphs::Graph& graph;
  const RunOptions& options;
  const Run& run;
};

// The report of `edgemill run`, as JSON text.
std::string RunReport(const RunRecord& record);

}  // namespace edgemill::api
