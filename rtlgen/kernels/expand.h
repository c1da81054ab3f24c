#pragma once

#include "rtlgen/kernels/pipeline.h"

namespace edgemill::rtlgen {

// The cores and ports that the kernel's outputs need, with their readers and the kinds of their buffers, but with no
// schedule.
ir::TimedKernel ExpandKernel(const ir::Kernel& kernel);

}  // namespace edgemill::rtlgen
