// Fixed programs whose graphs and inputs follow from a few parameters.
#pragma once

#include "tools/generator/case.h"

namespace edgemill::generator {

// Both ends are included.
struct Range {
  uint32_t low = 1;
  uint32_t high = 1;
  uint32_t step = 1;
};

struct Instance {
  std::string label;
  Case test;
  Outcome expected;  // Of its one program on its one graph, by a loop that knows nothing of graphs.
};

// One instance for each combination of the parameters' values. A parameter with no range takes the template's own.
std::vector<Instance> Instantiate(const std::string& name, const std::map<std::string, Range>& ranges, uint64_t seed);

}  // namespace edgemill::generator
