// The cores of operations on Float32. Only a cast may also be to or from Float64.
#pragma once

#include "ir/cores/core_builder.h"

namespace edgemill::ir::float_cores {

Expansion Subtract, Divide, Negate, Abs, SquareRoot, Extreme, Compare, Cast;

}  // namespace edgemill::ir::float_cores
