#pragma once

#include "tools/generator/case.h"

namespace edgemill::generator {

// The case's programs as one file that `edgemill run` takes.
std::string DslSource(const Case& test);

}  // namespace edgemill::generator
