#include "edgemill/bench/workload.h"

#include "edgemill/bench/runs_json.h"
#include "edgemill/graphs/read.h"
#include "edgemill/sim/report.h"
#include "edgemill/support/progress.h"

namespace edgemill::bench {

Workload::Workload(std::string graph_source, graphs::ReadOptions read_options)
    : source(std::move(graph_source)), reading(std::move(read_options)) {
  const Progress progress("Reading " + source);
  graph = graphs::ReadGraph(source, reading);
  read_seconds = progress.Seconds();
}

Measurement Workload::Simulate(const sim::Design& design, sim::RunOptions options) const {
  options.simulation.seed = reading.seed;
  sim::Run run = sim::SimulateDesign(design, graph, options);
  run.seconds.read = read_seconds;
  return FromReport(sim::RunReport({design.source, &design, sim::Backend::kRtl, source, reading, graph, options, run}),
                    source);
}

}  // namespace edgemill::bench
