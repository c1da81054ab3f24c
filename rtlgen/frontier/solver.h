#pragma once

#include "ir/expression.h"

namespace edgemill::rtlgen {

struct Attempt {
  bool is_proof = false;
  uint64_t work =
      0;  // In Z3's own units, which do not depend on the machine's speed. Four million take about a second.
};

// Asks Z3 whether the last node, a Bool, is true whatever the leaves hold. Products, quotients and most float
// arithmetic are to it only functions of their operands. The answer depends on nothing but the nodes, and takes bounded
// work.
Attempt Solve(const ir::Expressions& claim);

}  // namespace edgemill::rtlgen
