#pragma once

#include "api/run/run.h"
#include "graphs/limits.h"

namespace edgemill::api {

// Throws UserError, which opens with `graph` and gives the sizes, if a run on a graph of this size cannot fit the
// board's memory, or the machine's `memory` bytes. Only the interpreter needs no design.
void CheckRoom(const ir::Program& program, const rtlgen::Design* design, Backend backend, const std::string& graph,
               const graphs::GraphSize& size, uint64_t memory);

// The least memory that such a run takes at its peak, with the graph.
uint64_t PeakBytes(const ir::Program& program, const rtlgen::Design* design, Backend backend,
                   const graphs::GraphSize& size);

}  // namespace edgemill::api
