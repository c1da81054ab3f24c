#pragma once

#include <string>
#include <vector>

#include "rtlgen/kernels/pipeline.h"

namespace edgemill::rtlgen {

// A distinct stem for each core's signals, made of its operation and the field that its value comes from or goes to.
std::vector<std::string> CoreNames(const ir::TimedKernel& pipeline);

}  // namespace edgemill::rtlgen
