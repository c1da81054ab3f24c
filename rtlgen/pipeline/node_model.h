#pragma once

#include "ir/dataflow/dataflow.h"

namespace edgemill::rtlgen {

// One node with its kernels, from the structure of its template.
target::Resources NodeResources(const ir::Dataflow& design, uint32_t node);

}  // namespace edgemill::rtlgen
