#pragma once

#include "api/values/bindings.h"
#include "graphs/graph.h"
#include "host/runtime/run_image.h"
#include "rtlgen/design.h"

namespace edgemill::api {

// Lays the graph out, and runs the reference interpreter for the expected results. Throws UserError if the design
// cannot hold the graph.
host::RunImage MakeRunImage(const rtlgen::Design& design, const graphs::Graph& graph, const Settings& settings);

}  // namespace edgemill::api
