#pragma once

#include <vector>

#include "reference/state.h"

namespace edgemill::reference {

struct EdgeTerm {
  graphs::VertexRank neighbor = 0;
  std::vector<ir::Bits> fields;
};

// What each edge of a vertex gives one of a sweep's reductions, in a state in which the sweep is about to run.
std::vector<EdgeTerm> TermsOf(State& state, const ir::Sweep& sweep, const ir::EdgeReduction& reduction,
                              graphs::VertexRank vertex);

}  // namespace edgemill::reference
