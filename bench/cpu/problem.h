// What `edgemill bench` gives the program that runs its CPU baseline.
#pragma once

#include <cstdint>

namespace edgemill::bench {

enum class CpuAlgorithm : uint32_t { kBfs, kPageRank, kShortestPaths, kComponents, kProduct };

// In its file, arrays of 32-bit words follow it: the CSR's offsets and neighbours, each edge's weight, and each
// vertex's input. The last two are binary32.
struct CpuProblem {
  CpuAlgorithm algorithm = CpuAlgorithm::kBfs;
  uint32_t vertices = 0;
  uint32_t edges = 0;
  uint32_t source = 0;
  uint32_t iterations = 0;
  float damping = 0;
};

}  // namespace edgemill::bench
