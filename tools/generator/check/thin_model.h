#pragma once

#include "graphs/graph.h"
#include "ir/execution.h"
#include "rtlgen/frontier/tracking.h"
#include "tools/generator/make/dice.h"

namespace edgemill::generator {

// Runs a tracked program a vertex at a time, and leaves out all that the hardware is allowed to. Dice make the choices
// that the hardware makes by cost. Its `edges_processed` are those that it did not leave out.
ir::Results RunThinly(const rtlgen::TrackedProgram& tracked, const graphs::Graph& graph, const ir::Inputs& inputs,
                      Dice& dice);

}  // namespace edgemill::generator
