#pragma once

#include "ir/cores/core_builder.h"

namespace edgemill::ir {

// The cores of an operation on operands of `type`, which is not a Float, giving that type or Bool.
CoreId ExpandInteger(CoreBuilder& cores, Op op, Type type, CoreId a, CoreId b);

// Between types other than Float.
CoreId ExpandIntegerCast(CoreBuilder& cores, CoreId value, Type from, Type to, bool saturating);

CoreId NegateIf(CoreBuilder& cores, CoreId condition, CoreId value);

// By any distance. `kind` is one of the three shifts.
CoreId Shift(CoreBuilder& cores, CoreKind kind, CoreId value, CoreId distance);

}  // namespace edgemill::ir
