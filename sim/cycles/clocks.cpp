#include "sim/cycles/clocks.h"

#include <cmath>

#include "sim/board/model/power_up.h"

namespace edgemill::sim::cycles {
namespace {

// The edges of the other clock until em_crossing_fifo offers an item.
constexpr int kCrossingEdges = 3;
constexpr double kRounding = 1e-5;

}  // namespace

Clocks::Clocks(const ir::Schedule& schedule, uint64_t seed)
    : are_two(schedule.HasPortClock()),
      cycle_ns(are_two ? 1000 / schedule.clock_mhz : static_cast<double>(model::PeriodPs(schedule.clock_mhz)) / 1000),
      port_period(static_cast<double>(model::PeriodPs(schedule.PortMhz())) / 1000 / cycle_ns),
      first_port_edge_(1 - (are_two ? model::EnginePhase(seed) : 0)) {}

double Clocks::PortEdgeFrom(double time) const {
  return std::ceil((time - first_port_edge_) / port_period - kRounding) * port_period + first_port_edge_;
}

double Clocks::ReachesPort(Cycle offered) const {
  return PortEdgeFrom(static_cast<double>(offered + 1) + 2 * kRounding) + kCrossingEdges * port_period;
}

Cycle Clocks::ReachesEngine(double entered) { return static_cast<Cycle>(entered + kRounding) + kCrossingEdges; }

// The control port answers a write two cycles after it is offered, and the host offers the next an edge after it has
// seen the answer.
Cycle Clocks::StartOfRun(const ir::HostInterface& host) const {
  int writes = 3;  // Two enable the interrupt, and one starts the run.
  for (const ir::Argument& argument : host.arguments) writes += argument.words;
  constexpr Cycle kReady = model::kResetCycles + model::kCyclesAfterReset;
  if (!are_two) return kReady + 4 * writes;
  Cycle offered = ReachesEngine(PortEdgeFrom(kReady - 1) + 2 * port_period);
  while (--writes > 0) offered = ReachesEngine(ReachesPort(offered + 2) + 2 * port_period);
  return offered + 3;
}

}  // namespace edgemill::sim::cycles
