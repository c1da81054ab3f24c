// Float arithmetic in any format, built of simple cores. It serves the formats that have no template of their own.
#pragma once

#include "ir/cores/core_builder.h"

namespace edgemill::ir::built_floats {

Expansion Multiply, Divide, SquareRoot, Exp, Log;

// To a float, from any other number or from a Bool.
CoreId Convert(CoreBuilder& cores, CoreId value, Type from, Type to);

}  // namespace edgemill::ir::built_floats
