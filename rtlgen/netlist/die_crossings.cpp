#include "rtlgen/netlist/die_crossings.h"

#include <fmt/core.h>

namespace edgemill::rtlgen {

std::string DieCrossings::Lead(Signal net, uint32_t from_die, uint32_t to_die) {
  const std::string name = net.name;
  net.role = Signal::Role::kDieCrossing;
  for (uint32_t die = from_die; die != to_die;) {
    const uint32_t next = die < to_die ? die + 1 : die - 1;
    std::string& arrived = arrived_[{net.value, net.clock, next}];
    if (arrived.empty()) {
      net.name = fmt::format("{}_to{}", name, next);
      arrived = Registered(top_, net, 2);
      top_.signals.back().border = std::min(die, next);
    }
    net.value = arrived;
    die = next;
  }
  return net.value;
}

std::vector<uint32_t> WiresAtBorders(const Module& top, size_t dies) {
  std::vector<uint32_t> wires(dies - 1);
  for (const Signal& signal : top.signals) {
    if (signal.border) wires[*signal.border] += signal.width;
  }
  return wires;
}

}  // namespace edgemill::rtlgen
