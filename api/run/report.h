#pragma once

#include <string>
#include <string_view>

#include "edgemill/graphs/options.h"
#include "edgemill/sim/run.h"

namespace edgemill::sim {

// The version of every command's report.
constexpr int kReportSchema = 1;

enum class Backend : uint8_t { kRtl, kReference, kXrt };

std::string_view Name(Backend backend);
std::string_view Name(Status status);
std::string_view Name(Timing timing);

// A run with all that is needed to repeat it.
struct RunRecord {
  const ir::Program& program;
  const Design* design;  // Null for the reference interpreter.
  Backend backend;
  const std::string& graph_source;
  const graphs::ReadOptions& read_options;
  const graphs::Graph& graph;
  const RunOptions& options;
  const Run& run;
};

// The report of `edgemill run`, as JSON text.
std::string RunReport(const RunRecord& record);

}  // namespace edgemill::sim
