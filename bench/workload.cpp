#include "bench/workload.h"

#include "api/run/report.h"
#include "bench/runs_json.h"
#include "graphs/read.h"
#include "support/progress.h"

namespace edgemill::bench {

Workload::Workload(std::string graph_source, graphs::ReadOptions read_options)
    : source(std::move(graph_source)), reading(std::move(read_options)) {
  const Progress progress("Reading " + source);
  graph = graphs::ReadGraph(source, reading);
  read_seconds = progress.Seconds();
}

Measurement Workload::Simulate(const rtlgen::Design& design, api::RunOptions options) const {
  options.simulation.seed = reading.seed;
  api::Run run = api::SimulateDesign(design, graph, options);
  run.seconds.read = read_seconds;
  return FromReport(api::RunReport({design.source, &design, api::Backend::kRtl, source, reading, graph, options, run}),
                    source);
}

}  // namespace edgemill::bench
