#pragma once

#include <algorithm>
#include <string_view>

#include "ir/dataflow/dataflow.h"

namespace edgemill::rtlgen {

// The die of an instance of the top module. A link's buffer is named after the node that it feeds, and whatever is
// named after no node lies with the first.
inline uint32_t DieOf(const ir::Dataflow& design, std::string_view instance) {
  const auto shared_length = [&](const ir::DataflowNode& node) {
    return instance.starts_with(node.name) ? node.name.size() : 0;
  };
  return std::ranges::max_element(design.nodes, {}, shared_length)->die;
}

}  // namespace edgemill::rtlgen
