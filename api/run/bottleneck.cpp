#include "api/run/bottleneck.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/run/metrics.h"
#include "edgemill/support/error.h"
#include "ir/schedule/resolve.h"
#include "ir/walk.h"

namespace edgemill::api {
namespace {

// Compares the cycles that each limit costs beyond one for each full line of edges.
class Limits {
 public:
  Limits(const rtlgen::Design& design, const host::Counters& counters, uint64_t edges, bool has_errands)
      : design_(design),
        counters_(counters),
        has_errands_(has_errands),
        lines_(static_cast<double>(edges) / (schedule_.edge_lanes * schedule_.channels) /
               static_cast<double>(std::max<uint64_t>(1, counters.cycles.compute))) {}

  Bottleneck Find() const {
    Bottleneck found = schedule_.IsScheduled() ? OfScheduledEngine() : OfPipeline();
    if (!design_.replaced.empty()) found.reason += "; `edgemill bench --replace` measures what your own Verilog costs";
    return found;
  }

 private:
  Shares At(auto module) const { return SharesOf(counters_, static_cast<int>(module)); }

  // The first of the larger values that the design's other choices allow; empty if none is.
  std::string Raise(std::initializer_list<std::pair<const char*, double>> candidates) const {
    for (const auto& [name, value] : candidates) {
      ir::ScheduleRequest request{schedule_.preset};
      for (const char* kept : {"engine", "channels", "edge_lanes", "vertex_lanes"})
        request.tunings.push_back({kept, ir::FindKnob(kept, kept).Get(schedule_)});
      request.tunings.push_back({name, value});
      try {
        ir::Resolve(request, design_.source, design_.board);
      } catch (const UserError&) {
        continue;
      }
      if (value > ir::FindKnob(name, name).Get(schedule_)) return fmt::format("--tune {}={}", name, value);
    }
    return "";
  }

  Bottleneck OfPipeline() const {
    using enum ir::Module;
    const Shares scheduler = At(kEdgeScheduler);
    const double conflicts = At(kNeighborRequest).blocked;
    const double line_reuse = scheduler.busy - lines_;
    const double memory = At(kMemoryController).busy;
    const double waiting = 1 - scheduler.busy - conflicts;
    const std::string other_engine = ir::WhyOnlyPipeline(design_.source) ? "" : "--preset fast";
    const auto or_other_engine = [&](const std::string& setting) { return setting.empty() ? other_engine : setting; };
    if (memory > 0.85 && memory > scheduler.busy + conflicts) {
      return {Name(kMemoryController),
              other_engine.empty() ? "the memory port is full; narrower types would help"
                                   : "the memory port is full; more channels or narrower ids and weights would help",
              other_engine};
    }
    // Module 10 works through each cycle of a conflict, so any other stall comes from beyond it.
    const double held_up = conflicts - (At(kBankScheduler).busy - At(kNeighborRequest).busy);
    if (!design_.replaced.empty() && held_up > std::max({0.1, conflicts - held_up, line_reuse, waiting}))
      return {design_.replaced.front().module,
              "the edges are held up, and not by conflicts, where " + DescribeReplacements(design_)};
    if (std::max({conflicts, line_reuse, waiting}) < 0.1) {
      if (memory > 0.7)
        return {Name(kEdgeProcess), "every edge lane is in use, and the memory port could feed few more", other_engine};
      return {Name(kEdgeProcess), "every edge lane is in use; raise edge_lanes",
              or_other_engine(Raise({{"edge_lanes", 2 * schedule_.edge_lanes}}))};
    }
    if (has_errands_ && ir::HasVectors(design_.source))
      return {Name(kController), "each element of a vector, and each entry of a matrix, takes a sweep of its own"};
    if (waiting > std::max(conflicts, line_reuse)) {
      if (has_errands_) return {Name(kController), "the edge lanes wait while errands run"};
      return {Name(kController), "sweeps are short, so memory latency and draining the pipeline between them dominate"};
    }
    if (conflicts > line_reuse) {
      return {Name(kBankScheduler), "neighbours collide in the cache's banks; raise banks, or set reorder=1",
              or_other_engine(Raise({{"banks", 2 * schedule_.banks}, {"reorder", 1}}))};
    }
    return {Name(kEdgeScheduler), "more vertices end in a line than there are vertex lanes; raise vertex_lanes",
            or_other_engine(Raise({{"vertex_lanes", 2 * schedule_.vertex_lanes}}))};
  }

  // The share of the channels' bandwidth that was used.
  double MemoryShare() const {
    const double megabytes_a_second =
        std::min(design_.board.beat.Bytes() * schedule_.PortMhz(), 1000 * design_.board.memory.bandwidth_gb_s);
    const double microseconds = static_cast<double>(counters_.cycles.total) / schedule_.clock_mhz;
    return static_cast<double>(counters_.bytes_read + counters_.bytes_written) /
           (schedule_.AllMasters() * megabytes_a_second * microseconds);
  }

  Bottleneck OfScheduledEngine() const {
    using enum ir::Stage;
    const Shares sequencer = At(kLineSequencer);
    const double empty_lanes = sequencer.busy - lines_;
    const std::pair<const char*, double> channels{"channels", 2 * schedule_.channels};
    if (std::max({empty_lanes, sequencer.blocked, sequencer.starved}) < 0.1)
      return {Name(kLineProcess), "every edge lane is in use; raise edge_lanes",
              Raise({{"edge_lanes", 2 * schedule_.edge_lanes}, channels})};
    // The queue fills between sweeps, so the lanes may seldom wait although memory is never idle.
    const double streams = At(kMemoryController).busy;
    if (streams < 0.5 && (MemoryShare() > 0.8 || sequencer.blocked > std::max(empty_lanes, sequencer.starved))) {
      return {Name(kLineQueue),
              "memory cannot bring the lines any faster; more channels or masters would help, or with DDR a higher "
              "port_clock_mhz",
              Raise({channels, {"masters", schedule_.masters + 1}, {"port_clock_mhz", 300}})};
    }
    if (streams >= 0.5) {
      return {Name(kMemoryController),
              "weights or vertex data fill the memory port; more channels or narrower types would help",
              Raise({channels, {"masters", schedule_.masters + 1}})};
    }
    if (empty_lanes > sequencer.starved)
      return {Name(kButterfly), "the lines are part empty, since too many edges meet in a few banks or vertices",
              Raise({channels})};
    if (At(kDrain).busy > sequencer.starved || (lines_ == 0 && At(kDrain).busy > 0.5))
      return {Name(kDrain), "the lanes wait while vertices are updated; raise vertex_lanes",
              Raise({{"vertex_lanes", 2 * schedule_.vertex_lanes}, channels})};
    return {Name(ir::Module::kController), "sweeps are short, so draining the engine between them dominates"};
  }

  const rtlgen::Design& design_;
  const ir::Schedule& schedule_ = design_.dataflow.schedule;
  const host::Counters& counters_;
  const bool has_errands_;
  const double lines_;  // The share of the cycles that the edges would take in full lines.
};

}  // namespace

Bottleneck FindBottleneck(const rtlgen::Design& design, const Run& run) {
  return Limits(design, run.hardware->counters, run.results.edges_processed, !ir::Errands(design.source).empty())
      .Find();
}

std::optional<Bottleneck> FindBottleneck(const rtlgen::Design& design, const Profile::Loop& loop) {
  // The errands' units have no counters.
  if (loop.counters.cycles.compute == 0 || loop.kind == Profile::Kind::kErrand) return std::nullopt;
  return Limits(design, loop.counters, loop.edges, loop.has_errands).Find();
}

}  // namespace edgemill::api
