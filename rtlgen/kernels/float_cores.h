#pragma once

#include "rtlgen/kernels/core_builder.h"

namespace edgemill::rtlgen {

// The cores of an operation on Float operands, giving their type or Bool.
ir::CoreId ExpandFloat(CoreBuilder& cores, ir::Op op, ir::Type type, ir::CoreId a, ir::CoreId b);

// To or from a Float.
ir::CoreId ExpandFloatCast(CoreBuilder& cores, ir::CoreId value, ir::Type from, ir::Type to);

}  // namespace edgemill::rtlgen
