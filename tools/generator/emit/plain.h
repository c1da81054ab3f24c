#pragma once

#include "tools/generator/case.h"

namespace edgemill::generator {

// A case's outcomes, by program and then by graph.
using Outcomes = std::vector<std::vector<Outcome>>;

// Prints the programs as plain loops over plain_runtime.h, builds them together with the system compiler, and runs
// them.
std::vector<Outcomes> RunPlain(std::span<const Case> cases);

}  // namespace edgemill::generator
