#pragma once

#include "ir/program.h"

namespace edgemill::rtlgen {

// Where a loop's reductions provably never get worse, though its updates do not say so, each vertex keeps its last
// total and reduces into that. The values are the same, and a term that is given again no longer has an effect.
ir::Program RetainTotals(const ir::Program& program);

}  // namespace edgemill::rtlgen
