#pragma once

#include <vector>

#include "rtlgen/lowering/engine_program.h"
#include "rtlgen/lowering/errand_sizes.h"

namespace edgemill::rtlgen {

// Where each task's reductions lie in the two accumulators.
struct Accumulators {
  // A global sum may have millions of terms in sequence, so it is binary64 unless `sum_bits` is 32.
  Accumulators(const EngineProgram& plan, uint32_t sum_bits);

  ReductionSlots edges;
  ReductionSlots totals;
  ErrandSizes errands;
  std::vector<std::vector<uint32_t>> edge_fields;  // By task and reduction: its first field.
  std::vector<std::vector<uint32_t>> total_fields;
};

// A kernel that is built once a lane, with every task's function in it.
struct LaneKernel {
  ir::Kernel kernel;
  // The scalar leaves in its held input. Before them come the task's number and, for the pipeline's update, whether the
  // block has a carry and whether it is final.
  std::vector<ir::Node> held;
  bool reads_vertex = false;
};

int TaskBits(const EngineProgram& plan);

// Inputs: held, vertex, edge, neighbor. Output: term, which for the scheduled engine is as wide as an accumulator.
// If edges have records, `edge` and `term` both end in one, and in whether the lane holds an edge.
LaneKernel BuildProcessKernel(const EngineProgram& plan, const Accumulators& accumulators);

// What a common neighbour contributes. Inputs: held; vertex, with the edge's ends and whether there is a third; edge,
// its record; and near and far, the entries of the two lists. Output: term.
LaneKernel BuildCommonKernel(const EngineProgram& plan, const Accumulators& accumulators, int id_bits);

// The scheduled engine's. Inputs: held, vertex, reduced, loaded. Outputs: state, value, term, saved, awake, listed,
// first, count.
LaneKernel BuildSlotUpdateKernel(const EngineProgram& plan, const Accumulators& accumulators);

// The pipeline's. Inputs: held, vertex, reduced, carry, loaded. Outputs: state, value, term, saved, partial.
LaneKernel BuildUpdateKernel(const EngineProgram& plan, const Accumulators& accumulators);

}  // namespace edgemill::rtlgen
