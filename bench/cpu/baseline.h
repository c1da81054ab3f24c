#pragma once

#include <string>
#include <string_view>

#include "bench/measurement.h"

namespace edgemill::bench {

inline constexpr std::string_view kCpuCaveat =
    "igraph's figures are measured on this machine: the CPU time of one call on one thread, the least of three or "
    "more, "
    "with the graph already built. They divide the same edge counts by that time, whichever edges igraph visits. Its "
    "PageRank (PRPACK, binary64) always solves to convergence and counts no iterations, so it has no per_iteration, "
    "and its time compares only with that of a run that converged.";

// Whether this Edgemill was built with igraph.
bool HasCpuBaseline();

// Whether igraph has a counterpart of the shipped algorithm of this name.
bool HasCpuCounterpart(std::string_view algorithm);

// Times the counterpart of a shipped algorithm, and checks its values against the reference interpreter's.
Measurement MeasureOnCpu(const ir::Program& algorithm, const graphs::Graph& graph, api::Settings settings);

// The processor's model, or empty if the system does not say.
std::string CpuName();

}  // namespace edgemill::bench
