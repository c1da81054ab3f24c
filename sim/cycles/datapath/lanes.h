// What an engine's edge lanes and vertex lanes both need.
#pragma once

#include "sim/cycles/datapath/kernel_runner.h"
#include "sim/cycles/setting.h"

namespace edgemill::sim::cycles {

// Enough to spread the cost of dispatching an operation.
constexpr uint32_t kBatchRows = 256;

// The buses of the lanes' kernels, as rtlgen/lowering/lane_kernels.h lists them.
enum ProcessInput : uint8_t { kOwnValue = 1, kWeight, kNeighborValue };
enum UpdateInput : uint8_t { kOldState = 1, kReduced, kLoadedWord };
enum UpdateOutput : uint8_t { kState, kValue, kTerm, kSavedWord, kAwake, kListed, kListFirst, kListCount };

// What neighbours read of each vertex, on chip or not. A vertex's cell is its row of the source store times the lanes,
// plus its bank.
struct Sources {
  const Setting& setting;
  const size_t fields = KernelOf(setting.design, rtlgen::KernelRole::kUpdate).kernel.outputs[kValue].fields.size();
  std::array<Table, 2> halves{Zeros(fields, CellOf(0, setting.steps)), Zeros(fields, CellOf(0, setting.steps))};

  size_t CellOf(uint32_t engine, uint32_t step) const {
    return (size_t{step} * setting.geometry.engines + engine) * setting.geometry.vertex_lanes;
  }
};

}  // namespace edgemill::sim::cycles
