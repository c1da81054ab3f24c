#pragma once

#include "edgemill/graphs/graph.h"
#include "edgemill/sim/bindings.h"
#include "edgemill/sim/design.h"
#include "edgemill/sim/runtime/run_image.h"

namespace edgemill::sim {

// Lays the graph out, and runs the reference interpreter for the expected results. Throws UserError if the design
// cannot hold the graph.
RunImage MakeRunImage(const Design& design, const graphs::Graph& graph, const Settings& settings);

}  // namespace edgemill::sim
