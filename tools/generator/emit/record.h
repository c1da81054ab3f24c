#pragma once

#include "ir/program.h"
#include "tools/generator/case.h"

namespace edgemill::generator {

// Runs the statements through the DSL's type-erased entry points, which its templates call. No compiler is needed.
ir::Program Record(const Block& statements, const Case& test);

}  // namespace edgemill::generator
