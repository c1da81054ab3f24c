// The clock rule: round delays that cover a cell and its wire together. Kernels are cut by them, and `edgemill synth`
// times a netlist by them.
#pragma once

#include <algorithm>
#include <cmath>

namespace edgemill::target {

// Through a cell.
constexpr double kLutNs = 0.45;
constexpr double kWideMuxNs = 0.1;
constexpr double kCarryNs = 0.35;       // Into or out of a carry chain.
constexpr double kCarryChainNs = 0.04;  // Along it, for each cell.
constexpr double kDspMultiplyNs = 3.0;
constexpr double kDspAddNs = 1.2;

// From the clock to an output.
constexpr double kFlipFlopLaunchNs = 0.3;
constexpr double kLutMemoryLaunchNs = 0.9;
constexpr double kBlockRamLaunchNs = 1.5;
constexpr double kUltraRamLaunchNs = 2.4;

// What a net's loads add: nothing up to 32, and 0.2 ns for each quadrupling from there.
inline double FanoutNs(double loads) { return 0.2 * std::log2(std::max(loads / 32, 1.0)) / 2; }

}  // namespace edgemill::target
