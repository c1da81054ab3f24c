#pragma once

#include <functional>
#include <string>

#include "edgemill/dsl.h"
#include "ir/program.h"

namespace edgemill::dsl {

// Runs a program's function once, on this thread, and returns the verified IR of what it described.
ir::Program Record(std::string name, const std::function<void(edgemill::Program&)>& describe);

}  // namespace edgemill::dsl
