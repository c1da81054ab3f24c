#include "api/run/metrics.h"

#include <algorithm>

#include "api/run/reach.h"

namespace edgemill::api {

std::optional<Mteps> MtepsOf(const rtlgen::Design& design, const graphs::Graph& graph, const Run& run) {
  if (!run.hardware || !run.verified || !rtlgen::WhyNoRate(design.dataflow.schedule, run.hardware->timing).empty())
    return std::nullopt;
  const host::Cycles& cycles = run.hardware->counters.cycles;
  const double clock_mhz = design.dataflow.schedule.clock_mhz;
  const double compute_us = static_cast<double>(cycles.compute) / clock_mhz;
  const double transfer_us = static_cast<double>(run.hardware->host_link_bytes) / (1000 * design.board.pcie_gb_s);
  const double edges = graph.out_edges.EdgeCount();
  Mteps mteps{.per_run = edges / compute_us,
              .end_to_end = edges / (static_cast<double>(cycles.total) / clock_mhz + transfer_us)};
  const ir::HostInterface& host = design.dataflow.host;
  if (host.packs_lines && !host.skips_blocks)
    mteps.per_iteration = edges * static_cast<double>(run.results.iterations) / compute_us;
  if (const auto reached = EdgesReached(design.source, graph, run.results))
    mteps.graph500 = static_cast<double>(*reached) / compute_us;
  return mteps;
}

Shares SharesOf(const host::Counters& counters, ir::Module module) {
  const host::Activity& activity = counters.modules.at(static_cast<size_t>(module) - 1);
  const auto share = [&](uint64_t cycles) {
    return static_cast<double>(cycles) / static_cast<double>(std::max<uint64_t>(1, counters.cycles.compute));
  };
  return {share(activity.busy), std::max(0.0, 1 - share(activity.busy + activity.blocked)), share(activity.blocked)};
}

// Compares the cycles that each limit costs beyond one for each full line of edges.
Bottleneck FindBottleneck(const rtlgen::Design& design, const Run& run) {
  using enum ir::Module;
  const host::Counters& counters = run.hardware->counters;
  const ir::Schedule& schedule = design.dataflow.schedule;
  const double lines = static_cast<double>(run.results.edges_processed) / (schedule.edge_lanes * schedule.channels) /
                       static_cast<double>(std::max<uint64_t>(1, counters.cycles.compute));
  const Shares scheduler = SharesOf(counters, kEdgeScheduler);
  const double conflicts = SharesOf(counters, kNeighborRequest).blocked;
  const double line_reuse = scheduler.busy - lines;
  const double memory = SharesOf(counters, kMemoryController).busy;
  const double waiting = 1 - scheduler.busy - conflicts;
  if (memory > 0.85 && memory > scheduler.busy + conflicts) {
    return {kMemoryController, "the memory port is full; more channels or narrower ids and weights would help"};
  }
  if (std::max({conflicts, line_reuse, waiting}) < 0.1)
    return {kEdgeProcess, "every edge lane is in use; raise edge_lanes"};
  if (waiting > std::max(conflicts, line_reuse)) {
    return {kController, "sweeps are short, so memory latency and draining the pipeline between them dominate"};
  }
  if (conflicts > line_reuse)
    return {kBankScheduler, "neighbours collide in the cache's banks; raise banks, or set reorder=1"};
  return {kEdgeScheduler, "more vertices end in a line than there are vertex lanes; raise vertex_lanes"};
}

}  // namespace edgemill::api
