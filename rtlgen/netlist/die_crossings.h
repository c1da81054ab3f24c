#pragma once

#include <map>
#include <tuple>

#include "rtlgen/netlist/netlist.h"

namespace edgemill::rtlgen {

// The registers that take a top module's nets from die to die. Wires between dies are scarce, so a net crosses each
// border once, however many use it beyond.
class DieCrossings {
 public:
  explicit DieCrossings(Module& top) : top_(top) {}

  // Gives `net.value` as it arrives. Any new registers have the net's width and clock, and are named after it.
  std::string Lead(Signal net, uint32_t from_die, uint32_t to_die);

 private:
  Module& top_;
  std::map<std::tuple<std::string, std::string, uint32_t>, std::string> arrived_;  // By value, clock and die.
};

// How many wires cross each border of a board with so many dies. Border k lies after die k.
std::vector<uint32_t> WiresAtBorders(const Module& top, size_t dies);

}  // namespace edgemill::rtlgen
