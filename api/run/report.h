#pragma once

#include <string>
#include <string_view>

#include "api/run/netlist_check.h"
#include "graphs/options.h"
#include "support/file_guard.h"

namespace edgemill::api {

// The version of every command's report.
constexpr int kReportSchema = 1;

std::string_view Name(Backend backend);

// A run with all that is needed to repeat it. It must not outlive the program, the design or the graph.
struct RunRecord {
  const ir::Program& program;
  const rtlgen::Design* design;  // Null for the reference interpreter.
  Backend backend;
  const std::string& graph_source;
  const graphs::ReadOptions& read_options;
  const graphs::Graph& graph;
  RunOptions options;
  Run run;
  Paths files;  // What was read for it, which no output may replace.
};

// A design against its board and its clock.
struct Synthesis {
  rtlgen::Design design;
  rtlgen::SynthesisReport report;
  rtlgen::Fit fit;
  std::optional<NetlistCheck> netlist;
};

// The reports of `edgemill run` and `edgemill synth`, as JSON text.
std::string RunReport(const RunRecord& record);
std::string SynthesisJson(const Synthesis& synthesis);

}  // namespace edgemill::api
