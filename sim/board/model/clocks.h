#pragma once

#include <cstdint>

#include "sim/board/model/circuit.h"
#include "sim/board/model/taps.h"

namespace edgemill::sim::model {

// Gives the design the edges of its clocks, in the order of time. The engine's own clock, if it has one, starts at a
// phase that the seed chooses, and drifts against the ports' as two oscillators do.
class Clocks {
 public:
  Clocks(const Settings& settings, Circuit& circuit, Taps& taps);

  uint64_t PortPeriodPs() const { return port_period_ps_; }
  uint64_t EngineCycles() const { return engine_cycles_; }

  // One cycle of the ports' clock, which rises at this time, with the engine's edges up to its fall.
  void RunPortCycle(uint64_t time_ps);

 private:
  void SetPorts(bool level, uint64_t time_ps);
  void SetEngine(bool level, uint64_t time_ps);
  void Trace(uint64_t time_ps) const;

  Circuit& circuit_;
  Taps& taps_;
  const CycleRange traced_;
  const bool has_engine_clock_;
  const uint64_t port_period_ps_;
  const double engine_half_period_ps_;
  double next_engine_edge_ps_;
  bool engine_level_ = false;
  uint64_t engine_cycles_ = 0;
};

}  // namespace edgemill::sim::model
