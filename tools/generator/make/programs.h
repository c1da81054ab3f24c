#pragma once

#include "tools/generator/make/expressions.h"

namespace edgemill::generator {

// A valid program that ends, and whose results depend on no order of reduction. Its names end in `suffix`.
Block MakeProgram(const Config& config, const Vocabulary& vocabulary, const Case& test, const std::string& suffix,
                  Dice& dice);

}  // namespace edgemill::generator
