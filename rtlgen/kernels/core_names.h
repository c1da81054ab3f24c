#pragma once

#include <string>
#include <vector>

#include "edgemill/ir/pipeline/pipeline.h"

namespace edgemill::rtlgen {

// A distinct stem for each core's signals, made of its operation and the field that its value comes from or goes to.
std::vector<std::string> CoreNames(const ir::Pipeline& pipeline);

}  // namespace edgemill::rtlgen
