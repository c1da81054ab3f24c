#pragma once

#include <string>
#include <vector>

#include "api/flow.h"
#include "bench/measurement.h"

namespace edgemill::bench {

// Every program on every graph under every preset.
struct Suite {
  std::vector<std::string> programs = {"bfs", "pagerank"};
  std::vector<std::string> graphs;  // As LocateGraphs takes them, with `data`.
  std::string data;
  std::vector<ir::Preset> presets;  // If there are none, that of the schedule file, or else all that the backend runs.
  // All but its program and graph. Its tunings go over each preset, and a parameter or input goes to each program that
  // has it.
  api::Request common;
  api::Backend backend = api::Backend::kRtl;  // Or the cycle model.
  uint32_t sources = 0;                       // If not 0, a traversal starts from this many seeded sources in turn.
  bool cpu_baseline = false;                  // Where this Edgemill has one.
};

// A row for each program, graph and design, in that order. A bad program, graph, parameter or schedule is a UserError
// before anything is simulated; after that, a run that fails has a row that says why.
std::vector<Measurement> RunSuite(Suite suite);

}  // namespace edgemill::bench
