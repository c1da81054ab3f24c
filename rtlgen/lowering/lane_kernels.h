#pragma once

#include <vector>

#include "rtlgen/lowering/engine_program.h"
#include "rtlgen/lowering/reduction_slots.h"

namespace edgemill::rtlgen {

// Where each task's reductions lie in the two accumulators.
struct Accumulators {
  Accumulators(const EngineProgram& plan, ir::Type sum_type);

  ReductionSlots edges;
  ReductionSlots totals;
  std::vector<std::vector<uint32_t>> edge_fields;  // By task and reduction: its first field.
  std::vector<std::vector<uint32_t>> total_fields;
};

// A kernel that is built once a lane, with every task's function in it.
struct LaneKernel {
  ir::Kernel kernel;
  // The scalar leaves in its held input. Before them come the task's number and, for the update, whether the block has
  // a carry and whether it is final.
  std::vector<ir::Node> held;
  bool reads_vertex = false;
};

int TaskBits(const EngineProgram& plan);

// Inputs: held, vertex, edge, neighbor. Output: term.
LaneKernel BuildProcessKernel(const EngineProgram& plan, const Accumulators& accumulators);

// Inputs: held, vertex, reduced, carry, loaded. Outputs: state, value, term, saved, changed, partial.
LaneKernel BuildUpdateKernel(const EngineProgram& plan, const Accumulators& accumulators);

}  // namespace edgemill::rtlgen
