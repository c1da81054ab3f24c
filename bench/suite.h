#pragma once

#include <string>
#include <vector>

#include "bench/measurement.h"
#include "graphs/options.h"

namespace edgemill::bench {

// Every program on every graph under every preset.
struct Suite {
  std::vector<std::string> programs;
  std::vector<std::string> graphs;
  std::vector<ir::Preset> presets;
  rtlgen::DesignOptions design;  // Its tunings go over each preset.
  graphs::ReadOptions reading;
  api::RunOptions run;   // A parameter or input goes to each program that has it.
  uint32_t sources = 0;  // If not 0, a traversal starts from this many seeded sources in turn.
  bool cpu_baseline = false;
};

// A row for each program, graph and design, in that order. A bad program, graph, parameter or schedule is a UserError
// before anything is simulated; after that, a run that fails has a row that says why.
std::vector<Measurement> RunSuite(const Suite& suite);

}  // namespace edgemill::bench
