#pragma once

#include "tools/generator/make/dice.h"

namespace edgemill::generator {

// A loop of the kind that has a frontier, with its declarations. Up to two of its parts are then changed at random, so
// that many are near misses.
Block MakeRounds(const Case& test, const std::string& suffix, Dice& dice);

}  // namespace edgemill::generator
