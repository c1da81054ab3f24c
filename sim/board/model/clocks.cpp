#include "sim/board/model/clocks.h"

#include "sim/board/model/design.h"
#include "sim/board/model/power_up.h"

namespace edgemill::sim::model {

Clocks::Clocks(const Settings& settings, Circuit& circuit, Taps& taps)
    : circuit_(circuit),
      taps_(taps),
      traced_(settings.traced),
      has_engine_clock_(settings.port_clock_mhz.has_value()),
      port_period_ps_(PeriodPs(settings.port_clock_mhz.value_or(settings.clock_mhz))),
      engine_half_period_ps_(0.5e6 / settings.clock_mhz),
      next_engine_edge_ps_(2 * engine_half_period_ps_ * EnginePhase(settings.seed)) {}

void Clocks::RunPortCycle(uint64_t time_ps) {
  SetPorts(true, time_ps);
  SetPorts(false, time_ps + port_period_ps_ / 2);
}

void Clocks::SetPorts(bool level, uint64_t time_ps) {
  if (!has_engine_clock_) return SetEngine(level, time_ps);
  for (; next_engine_edge_ps_ < static_cast<double>(time_ps); next_engine_edge_ps_ += engine_half_period_ps_) {
    engine_level_ = !engine_level_;
    SetEngine(engine_level_, static_cast<uint64_t>(next_engine_edge_ps_));
  }
  circuit_.SetPortClock(level);
  Trace(time_ps);
}

void Clocks::SetEngine(bool level, uint64_t time_ps) {
  if (level) taps_.Sample(engine_cycles_++);
  circuit_.SetEngineClock(level);
  Trace(time_ps);
}

void Clocks::Trace(uint64_t time_ps) const {
  if (engine_cycles_ >= traced_.first && engine_cycles_ <= traced_.last) AddToTrace(time_ps);
}

}  // namespace edgemill::sim::model
