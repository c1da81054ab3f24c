#pragma once

#include "edgemill/ir/dataflow/dataflow.h"

namespace edgemill::sim::estimate {

// One node with its kernels, from the structure of its template.
ir::Resources NodeResources(const ir::Dataflow& design, uint32_t node);

}  // namespace edgemill::sim::estimate
