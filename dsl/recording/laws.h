#pragma once

#include "ir/program.h"

namespace edgemill::dsl {

// Tries a reducer on seeded random values. If it is not commutative, is not associative or is changed by its identity,
// by more than rounding explains, returns a message that shows the counterexample.
std::optional<std::string> FindBrokenLaw(const ir::Expressions& expressions, const ir::Reducer& reducer);

}  // namespace edgemill::dsl
