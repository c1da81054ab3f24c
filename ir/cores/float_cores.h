// The cores of operations on floats. Float36 has only addition, and casts to and from Float32.
#pragma once

#include "ir/cores/core_builder.h"

namespace edgemill::ir::float_cores {

Expansion Add, Subtract, Multiply, Divide, Negate, Abs, SquareRoot, Extreme, Compare, Cast;

}  // namespace edgemill::ir::float_cores
