#pragma once

#include "edgemill/ir/pipeline/pipeline.h"

namespace edgemill::ir {

// The cores and ports that the kernel's outputs need, with their readers and the kinds of their buffers, but with no
// schedule.
Pipeline ExpandKernel(const Kernel& kernel);

}  // namespace edgemill::ir
