#pragma once

#include "tools/generator/make/expressions.h"

namespace edgemill::generator {

// A float property that sweeps average over the edges, with sums that round. It stays within 2, and no step magnifies
// an error. Conditions read `exact`, and nothing else reads what it declares.
Block MakeRoundingSums(const Case& test, const Leaves& exact, const std::string& suffix, ExpressionMaker& make,
                       Dice& dice);

}  // namespace edgemill::generator
