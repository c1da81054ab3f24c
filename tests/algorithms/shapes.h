#pragma once

#include "textbook.h"

namespace edgemill::test {

using textbook::EdgeList;

// With self-loops, parallel edges and sinks. Weights are quarters, zero among them, so that their sums are exact.
EdgeList RandomGraph(uint32_t vertices, int edges, uint32_t seed);
EdgeList Path(uint32_t vertices);
// Long and thin, with a hub half way, so that frontiers are small, then large, then small again.
EdgeList Ladder(uint32_t vertices);
EdgeList BothWays(EdgeList graph);

graphs::Graph Build(const EdgeList& list);

}  // namespace edgemill::test
