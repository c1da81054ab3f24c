#pragma once

#include "rtlgen/netlist/axi_ports.h"
#include "rtlgen/netlist/die_crossings.h"

namespace edgemill::rtlgen {

// Leads an AXI master from its module's die to that of its pins. Each channel crosses from register to register, in the
// ports' clock, and lands in a buffer that is named after the side on which it lies.
struct MasterCrossing {
  std::string near, far;  // What the nets of the module, and the pins, begin with.
  // The same for the module's first master. It gives all of them one address and one beat, which so cross only once.
  std::string first_near;
  uint32_t near_die = 0, far_die = 0;

  std::string NearNet(const AxiSignal& signal) const { return near + "_" + std::string(signal.name); }
  // Declares the near nets, notes those of them that nothing reads, and gives the buffers.
  std::vector<Instance> AddTo(Module& top, DieCrossings& crossings, const std::vector<AxiSignal>& signals,
                              std::set<std::string>& unread) const;
};

// What the buffers for these signals take of the pins' die, or of the module's.
target::Resources LandingCost(const std::vector<AxiSignal>& signals, bool at_pins);

}  // namespace edgemill::rtlgen
