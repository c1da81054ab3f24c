// The cores of operations on any type but Float. ir/ops/op_table.cpp says which operation takes which.
#pragma once

#include "ir/cores/core_builder.h"

namespace edgemill::ir::integer_cores {

Expansion Multiply, Divide, Remainder, Negate, Abs, SquareRoot, Extreme, SaturatingSum, SaturatingMultiply;
Expansion Shift, Cast, Slice, PopCount, LeadingZeros, TrailingZeros, Hash;

CoreId NegateIf(CoreBuilder& cores, CoreId condition, CoreId value);

// By any distance. `kind` is one of the three shifts.
CoreId Shifted(CoreBuilder& cores, CoreKind kind, CoreId value, CoreId distance);

}  // namespace edgemill::ir::integer_cores
