#pragma once

#include "tools/generator/case.h"

namespace edgemill::generator {

// A case's outcomes, by program and then by graph.
using Outcomes = std::vector<std::vector<Outcome>>;

// Exp and Log are not correctly rounded, so no independent code gives their bits. A program that uses either has empty
// outcomes.
bool HasPlainForm(const Block& program);

// Prints the programs as plain loops over plain_runtime.h, builds them together with the system compiler, and runs
// them.
std::vector<Outcomes> RunPlain(std::span<const Case> cases);

}  // namespace edgemill::generator
