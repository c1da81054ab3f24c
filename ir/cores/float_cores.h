#pragma once

#include "ir/cores/core_builder.h"

namespace edgemill::ir {

// The cores of an operation on Float operands, giving their type or Bool.
CoreId ExpandFloat(CoreBuilder& cores, Op op, Type type, CoreId a, CoreId b);

// To or from a Float.
CoreId ExpandFloatCast(CoreBuilder& cores, CoreId value, Type from, Type to);

}  // namespace edgemill::ir
