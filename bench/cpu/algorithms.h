// Five algorithms in the language of linear algebra.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "bench/cpu/graphblas.h"
#include "bench/cpu/problem.h"

namespace edgemill::bench {

struct CpuGraph {
  CpuProblem problem;
  std::vector<GrB_Index> sources, targets;
  std::vector<float> weights, inputs;
};

// Builds the algorithm's matrices, and returns the call that is timed. That gives a value for each vertex reached.
using Solver = std::function<std::unique_ptr<Vector>()>;
Solver Prepare(const CpuGraph& graph);

}  // namespace edgemill::bench
