#include "api/run/metrics.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/run/reach.h"
#include "ir/walk.h"
#include "sim/cycles/model.h"

namespace edgemill::api {
namespace {

Shares SharesAt(const host::Counters& counters, auto module) { return SharesOf(counters, static_cast<int>(module)); }

// `lines` is the share of the cycles that the edges would take in full lines, here and below.
Bottleneck OfPipeline(const host::Counters& counters, double lines, const ir::Program& program) {
  using enum ir::Module;
  const Shares scheduler = SharesAt(counters, kEdgeScheduler);
  const double conflicts = SharesAt(counters, kNeighborRequest).blocked;
  const double line_reuse = scheduler.busy - lines;
  const double memory = SharesAt(counters, kMemoryController).busy;
  const double waiting = 1 - scheduler.busy - conflicts;
  if (memory > 0.85 && memory > scheduler.busy + conflicts) {
    return {Name(kMemoryController),
            ir::WhyOnlyPipeline(program)
                ? "the memory port is full; narrower types would help"
                : "the memory port is full; more channels or narrower ids and weights would help"};
  }
  if (std::max({conflicts, line_reuse, waiting}) < 0.1)
    return {Name(kEdgeProcess), "every edge lane is in use; raise edge_lanes"};
  if (ir::HasVectors(program))
    return {Name(kController), "each element of a vector, and each entry of a matrix, takes a sweep of its own"};
  if (waiting > std::max(conflicts, line_reuse)) {
    if (!ir::Errands(program).empty()) return {Name(kController), "the edge lanes wait while errands run"};
    return {Name(kController), "sweeps are short, so memory latency and draining the pipeline between them dominate"};
  }
  if (conflicts > line_reuse)
    return {Name(kBankScheduler), "neighbours collide in the cache's banks; raise banks, or set reorder=1"};
  return {Name(kEdgeScheduler), "more vertices end in a line than there are vertex lanes; raise vertex_lanes"};
}

// `memory` is the share of the channels' bandwidth that the whole run used.
Bottleneck OfScheduledEngine(const host::Counters& counters, double lines, double memory) {
  using enum ir::Stage;
  const Shares sequencer = SharesAt(counters, kLineSequencer);
  const double empty_lanes = sequencer.busy - lines;
  if (std::max({empty_lanes, sequencer.blocked, sequencer.starved}) < 0.1)
    return {Name(kLineProcess), "every edge lane is in use; raise edge_lanes"};
  // The queue fills between sweeps, so the lanes may seldom wait although memory is never idle.
  const double streams = SharesAt(counters, kMemoryController).busy;
  if (streams < 0.5 && (memory > 0.8 || sequencer.blocked > std::max(empty_lanes, sequencer.starved)))
    return {Name(kLineQueue),
            "memory cannot bring the lines any faster; more channels or masters would help, or with DDR a higher "
            "port_clock_mhz"};
  if (streams >= 0.5)
    return {Name(kMemoryController),
            "weights or vertex data fill the memory port; more channels or narrower types would help"};
  if (empty_lanes > sequencer.starved)
    return {Name(kButterfly), "the lines are part empty, since too many edges meet in a few banks or vertices"};
  if (SharesAt(counters, kDrain).busy > sequencer.starved)
    return {Name(kDrain), "the lanes wait while vertices are updated; raise vertex_lanes"};
  return {Name(ir::Module::kController), "sweeps are short, so draining the engine between them dominates"};
}

}  // namespace

std::optional<Mteps> MtepsOf(const rtlgen::Design& design, const graphs::Graph& graph, const Run& run) {
  const bool is_right = run.IsModelled() ? run.status == Status::kOk : run.verified;
  if (!run.hardware || !is_right || !WhyNoRate(design, *run.hardware).empty()) return std::nullopt;
  const host::Cycles& cycles = run.hardware->counters.cycles;
  const double clock_mhz = run.hardware->ClockMhz(design.dataflow.schedule);
  const double compute_us = static_cast<double>(cycles.compute) / clock_mhz;
  const double transfer_us = static_cast<double>(run.hardware->host_link_bytes) / (1000 * design.board.pcie_gb_s);
  const double edges = graph.out_edges.EdgeCount();
  Mteps mteps{.per_run = edges / compute_us,
              .end_to_end = edges / (static_cast<double>(cycles.total) / clock_mhz + transfer_us)};
  // Edges that a frontier left out must not count.
  const double of_full_sweeps = edges * static_cast<double>(run.results.iterations);
  if (design.dataflow.host.lists.empty() || static_cast<double>(run.results.edges_processed) >= of_full_sweeps)
    mteps.per_iteration = of_full_sweeps / compute_us;
  if (const auto reached = EdgesReached(design.source, graph, run.results))
    mteps.graph500 = static_cast<double>(*reached) / compute_us;
  return mteps;
}

double ModelError(const rtlgen::Design& design) {
  const ir::HostInterface& host = design.dataflow.host;
  return host.lists.empty() && !host.in_place ? sim::cycles::kFullSweepError : sim::cycles::kTraversalError;
}

std::string ModelLabel(double error) { return fmt::format("modelled within {:g}%", 100 * error); }

Shares SharesOf(const host::Counters& counters, int number) {
  const host::Activity& activity = counters.modules.at(number - 1);
  const auto share = [&](uint64_t cycles) {
    return static_cast<double>(cycles) / static_cast<double>(std::max<uint64_t>(1, counters.cycles.compute));
  };
  return {share(activity.busy), std::max(0.0, 1 - share(activity.busy + activity.blocked)), share(activity.blocked)};
}

// Compares the cycles that each limit costs beyond one for each full line of edges.
Bottleneck FindBottleneck(const rtlgen::Design& design, const Run& run) {
  const host::Counters& counters = run.hardware->counters;
  const ir::Schedule& schedule = design.dataflow.schedule;
  const double lines = static_cast<double>(run.results.edges_processed) / (schedule.edge_lanes * schedule.channels) /
                       static_cast<double>(std::max<uint64_t>(1, counters.cycles.compute));
  if (!schedule.IsScheduled()) return OfPipeline(counters, lines, design.source);
  const double megabytes_a_second =
      std::min(design.board.beat.Bytes() * schedule.PortMhz(), 1000 * design.board.memory.bandwidth_gb_s);
  const double microseconds = static_cast<double>(counters.cycles.total) / schedule.clock_mhz;
  const auto bytes = static_cast<double>(counters.bytes_read + counters.bytes_written);
  return OfScheduledEngine(counters, lines, bytes / (schedule.AllMasters() * megabytes_a_second * microseconds));
}

}  // namespace edgemill::api
