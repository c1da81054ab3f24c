#pragma once

#include "reference/state.h"

namespace edgemill::reference {

// Throws Failure if a finished program's outputs would mislead: one has wrapped, is infinite only by overflow, or is a
// whole number that Float32 has rounded.
void AuditOutputs(const State& state);

}  // namespace edgemill::reference
