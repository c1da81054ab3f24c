#pragma once

#include "tools/generator/make/dice.h"

namespace edgemill::generator {

// Declarations and a loop that spreads a value along edges until it is stable. Such a loop may be run in place or
// sparsely; a near miss has one twist that rules out some or all of that, and still ends.
Block MakePropagation(bool near_miss, const Case& test, const std::string& suffix, Dice& dice);

}  // namespace edgemill::generator
