#pragma once

#include "ir/dataflow/dataflow.h"

namespace edgemill::ir {

// Throws InternalError unless every pipeline has each of the 17 modules once, every stream port is linked by its own
// payload, wires stay inside their outputs, and whatever crosses between dies is registered at both ends.
void Verify(const Dataflow& design);

}  // namespace edgemill::ir
