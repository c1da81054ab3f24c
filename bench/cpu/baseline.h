#pragma once

#include <string>
#include <string_view>

#include "bench/measurement.h"

namespace edgemill::bench {

inline constexpr std::string_view kCpuCaveat =
    "GraphBLAS's figures are measured on this machine, on all its cores or on fewer if that is faster: the least time "
    "of five calls or more, with the matrices already built. They divide the same edge counts by that time, and vs_cpu "
    "is that time over a design's compute time. "
    "Hand-tuned code can be faster than this general library; docs/benchmarks.md compares it with the GAP suite.";

// Whether this Edgemill was built with SuiteSparse:GraphBLAS.
bool HasCpuBaseline();

// Whether the baseline has a counterpart of the shipped algorithm of this name.
bool HasCpuCounterpart(std::string_view algorithm);

// Times the counterpart of a shipped algorithm, and checks its values against the reference interpreter's.
Measurement MeasureOnCpu(const ir::Program& algorithm, const graphs::Graph& graph, const api::Settings& settings);

// The processor's model, or empty if the system does not say.
std::string CpuName();

}  // namespace edgemill::bench
