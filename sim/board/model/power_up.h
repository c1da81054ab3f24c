// How the simulated board starts. This decides where a run's short sweeps meet DRAM's refreshes.
#pragma once

#include <cmath>
#include <cstdint>

#include "sim/board/model/random.h"

namespace edgemill::sim::model {

inline constexpr uint64_t kResetCycles = 32;
inline constexpr uint64_t kCyclesAfterReset = 16;

// SystemC counts picoseconds.
inline uint64_t PeriodPs(double mhz) { return std::llround(1e6 / mhz); }

// The share of its period by which the engine's own clock starts after the ports'.
inline double EnginePhase(uint64_t seed) { return std::ldexp(Random(seed, UINT64_MAX).Next() >> 32, -32); }

}  // namespace edgemill::sim::model
