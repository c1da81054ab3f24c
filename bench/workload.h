#pragma once

#include <string>

#include "bench/measurement.h"
#include "graphs/options.h"

namespace edgemill::bench {

// A graph, read once for many runs.
struct Workload {
  Workload(std::string graph_source, graphs::ReadOptions read_options);

  // Simulates and verifies the design, as `edgemill run` does.
  Measurement Simulate(const rtlgen::Design& design, api::RunOptions options) const;

  std::string source;
  graphs::ReadOptions reading;
  graphs::Graph graph;
  double read_seconds = 0;
};

}  // namespace edgemill::bench
