#pragma once

#include <algorithm>
#include <string_view>

#include "ir/dataflow/dataflow.h"
#include "rtlgen/netlist/axi_ports.h"

namespace edgemill::rtlgen {

// The die of an instance of the top module. A buffer is named after the node or the master that it feeds, and
// whatever is named after neither lies with the first node.
inline uint32_t DieOf(const ir::Dataflow& design, std::string_view instance) {
  for (uint32_t master = 0; master < design.schedule.AllMasters(); ++master) {
    if (instance.starts_with(MemoryPort(master) + "_")) return design.target.DieOfMaster(master);
  }
  const auto shared_length = [&](const ir::DataflowNode& node) {
    return instance.starts_with(node.name) ? node.name.size() : 0;
  };
  return std::ranges::max_element(design.nodes, {}, shared_length)->die;
}

}  // namespace edgemill::rtlgen
