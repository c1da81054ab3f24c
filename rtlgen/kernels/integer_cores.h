#pragma once

#include "rtlgen/kernels/core_builder.h"

namespace edgemill::rtlgen {

// The cores of an operation on operands of `type`, which is not a Float, giving that type or Bool.
ir::CoreId ExpandInteger(CoreBuilder& cores, ir::Op op, ir::Type type, ir::CoreId a, ir::CoreId b);

// Between types other than Float.
ir::CoreId ExpandIntegerCast(CoreBuilder& cores, ir::CoreId value, ir::Type from, ir::Type to, bool saturating);

ir::CoreId NegateIf(CoreBuilder& cores, ir::CoreId condition, ir::CoreId value);

// By any distance. `kind` is one of the three shifts.
ir::CoreId Shift(CoreBuilder& cores, ir::CoreKind kind, ir::CoreId value, ir::CoreId distance);

}  // namespace edgemill::rtlgen
