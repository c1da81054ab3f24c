#include "api/run/metrics.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/run/reach.h"
#include "sim/cycles/model.h"

namespace edgemill::api {

std::optional<Mteps> MtepsOf(const rtlgen::Design& design, const graphs::Graph& graph, const Run& run) {
  const bool is_right = run.IsModelled() ? run.status == Status::kOk : run.verified;
  if (!run.hardware || !is_right || !WhyNoRate(design, *run.hardware).empty()) return std::nullopt;
  const host::Cycles& cycles = run.hardware->counters.cycles;
  const double clock_mhz = run.hardware->ClockMhz(design.dataflow.schedule);
  const double compute_us = static_cast<double>(cycles.compute) / clock_mhz;
  const auto [sent, received] = run.hardware->transfers;
  const double transfer_us = static_cast<double>(sent + received) / (1000 * design.board.pcie_gb_s);
  const double edges = graph.out_edges.EdgeCount();
  const double end_to_end_us = static_cast<double>(cycles.total) / clock_mhz + transfer_us;
  Mteps mteps{
      .per_run = edges / compute_us, .end_to_end = edges / end_to_end_us, .end_to_end_ms = end_to_end_us / 1000};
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

}  // namespace edgemill::api
