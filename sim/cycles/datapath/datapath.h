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

// What the engines share: the kernels, and what neighbours read of each vertex.
struct Datapath {
  using enum rtlgen::KernelRole;

  const Setting& setting;
  KernelRunner process{setting.design, kProcess, kBatchRows}, accumulate{setting.design, kAccumulate, kBatchRows};
  KernelRunner update{setting.design, kUpdate, kBatchRows}, total{setting.design, kTotal, kBatchRows};
  // Both generations, on chip or not. A vertex's cell is its row of the source store times the lanes, plus its bank.
  std::array<Table, 2> values{AllCells(), AllCells()};

  size_t ValueFields() const { return update.kernel.outputs[kValue].fields.size(); }
  size_t Slots() const { return size_t{setting.steps} * setting.geometry.vertex_lanes; }
  size_t CellOf(uint32_t engine, uint32_t step) const {
    return (size_t{step} * setting.geometry.engines + engine) * setting.geometry.vertex_lanes;
  }
  Table AllCells() const { return Repeated(std::vector<ir::Bits>(ValueFields()), Slots() * setting.geometry.engines); }
};

}  // namespace edgemill::sim::cycles
