#pragma once

#include "ir/dataflow/dataflow.h"
#include "sim/cycles/delays.h"

namespace edgemill::sim::cycles {

// The two clocks as the simulated board drives them. Times are in cycles of the engine, with their fractions.
class Clocks {
 public:
  Clocks(const ir::Schedule& schedule, uint64_t seed);

  double Nanoseconds(double time) const { return (time - first_port_edge_) * cycle_ns; }
  double Time(double nanoseconds) const { return nanoseconds / cycle_ns + first_port_edge_; }
  double PortEdgeFrom(double time) const;
  // Through em_crossing_fifo: the edge at which the port takes what the engine offers in a cycle, and the cycle from
  // which the engine is offered what enters at an edge of the ports.
  double ReachesPort(Cycle offered) const;
  static Cycle ReachesEngine(double entered);

  // When the controller wakes, once the host has written the design's registers.
  Cycle StartOfRun(const ir::HostInterface& host) const;

  const bool are_two;
  const double cycle_ns, port_period;

 private:
  const double first_port_edge_;
};

}  // namespace edgemill::sim::cycles
