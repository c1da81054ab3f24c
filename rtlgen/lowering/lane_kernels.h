#pragma once

#include <vector>

#include "edgemill/ir/lowering/engine_program.h"
#include "edgemill/ir/lowering/reduction_slots.h"

namespace edgemill::ir {

// Where each pass's reductions lie in the two accumulators.
struct Accumulators {
  Accumulators(const EngineProgram& plan, Type sum_type);

  ReductionSlots edges;
  ReductionSlots totals;
  std::vector<std::vector<uint32_t>> edge_fields;  // By pass and reduction: its first field.
  std::vector<std::vector<uint32_t>> total_fields;
};

// A kernel that is built once a lane, with every pass's function in it.
struct LaneKernel {
  Kernel kernel;
  // The scalar leaves in its held input. Before them come the pass's number and, for the update, whether the block has
  // a carry and whether it is final.
  std::vector<Node> held;
  bool reads_vertex = false;
};

int PassBits(const EngineProgram& plan);

// Inputs: held, vertex, edge, neighbor. Output: term.
LaneKernel BuildProcessKernel(const EngineProgram& plan, const Accumulators& accumulators);

// Inputs: held, vertex, reduced, carry, loaded. Outputs: state, value, term, saved, changed, partial.
LaneKernel BuildUpdateKernel(const EngineProgram& plan, const Accumulators& accumulators);

}  // namespace edgemill::ir
