#pragma once

#include "sim/cycles/datapath/lanes.h"
#include "sim/cycles/datapath/line_decoder.h"

namespace edgemill::sim::cycles {

// Processes an engine's edges, in batches, and reduces their terms. Every slot has an accumulator of its own.
class EdgeLanes {
 public:
  EdgeLanes(const Setting& setting, uint32_t engine, Sources& sources);

  void Start() { process_.Hold({setting_.launch.process_held}); }
  void KeepOwnValues(const Line& line);
  void Add(const Line& line);

  // `listed` is the value of the vertex whose list is followed.
  void Push(uint32_t slot, const ir::Bits* listed, ir::Bits weight);
  void Gather(uint32_t cell, const ir::Bits* listed, ir::Bits weight);
  void CloseGather(uint32_t slot);

  // Reduces the terms that are still in the batch.
  void Land();
  // Reduces one slot's total into another's.
  void Join(uint32_t from, uint32_t to);

  // Their last row is for the gather under way.
  Table accumulators;
  uint64_t edges = 0;  // Since the run began.

 private:
  void AddListed(uint32_t slot, size_t other_cell, const ir::Bits* listed, ir::Bits weight);
  void Reduce(uint32_t first, uint32_t rows);

  const Setting& setting_;
  const uint32_t engine_;
  Sources& sources_;
  KernelRunner process_{setting_.design, rtlgen::KernelRole::kProcess, kBatchRows};
  KernelRunner accumulate_{setting_.design, rtlgen::KernelRole::kAccumulate, kBatchRows};
  Table kept_;  // By slot, what Process reads of the destination.

  uint32_t rows_ = 0, lines_ = 0;
  std::array<uint32_t, kBatchRows> slots_{};
  std::array<ir::Bits, kBatchRows> weights_{};
  Table own_, neighbors_, totals_;
};

}  // namespace edgemill::sim::cycles
