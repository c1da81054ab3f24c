#pragma once

#include <functional>

#include "tools/generator/case.h"

namespace edgemill::generator {

// Drops programs, graphs, statements, operands, edges and schedule choices for as long as `still_fails` holds.
// A candidate may be an invalid program.
Case Shrink(Case test, const std::function<bool(const Case&)>& still_fails);

}  // namespace edgemill::generator
