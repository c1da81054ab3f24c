#pragma once

#include "sim/cycles/datapath/edge_lanes.h"

namespace edgemill::sim::cycles {

// Updates an engine's slots, in batches, and keeps what follows: their state, the totals, the marks and the list.
class VertexLanes {
 public:
  struct Listed {
    uint32_t first, count;  // Of its packets.
    std::vector<ir::Bits> value;
  };

  struct Step {
    uint32_t number = 0;
    uint32_t ends = 0;  // A bit for each lane that holds a vertex.
    bool opens = false, is_last = false;
  };

  VertexLanes(const Setting& setting, uint32_t engine, Sources& sources, EdgeLanes& edge_lanes);

  void Start();
  void Update(const Step& step);

  const std::vector<ir::Bits>& Totals() const { return totals_; }
  const std::vector<Listed>& List(uint32_t lane) const { return lists_[lane]; }
  bool ListOverflowed() const;
  void Mark(uint32_t step) { marks_[step >> setting_.granule_shift] = true; }
  bool IsMarked(uint32_t granule) const { return marks_[granule]; }

 private:
  // Calls `copy(row, slot, rows)` for each stretch of the batch whose steps follow each other.
  void ForEachStretch(const auto& copy) const;
  bool IsInPart(size_t field, uint32_t parts) const;
  uint32_t* WordsOf(uint32_t step) const;
  void Finish();
  void RunBatch();
  void FeedKernel();
  void KeepResults();
  void AddToTotals();
  void NoteFrontier();
  void CombineTotals(uint32_t rows);

  const Setting& setting_;
  const Launch& launch_ = setting_.launch;
  const uint32_t engine_, lanes_ = setting_.geometry.vertex_lanes;
  Sources& sources_;
  EdgeLanes& edge_lanes_;
  KernelRunner update_{setting_.design, rtlgen::KernelRole::kUpdate, kBatchRows};
  KernelRunner total_{setting_.design, rtlgen::KernelRole::kTotal, kBatchRows};
  Table states_;  // By slot.
  size_t variable_fields_ = 0;

  std::vector<Step> batch_;
  Table old_states_, reduced_, terms_;
  std::array<ir::Bits, kBatchRows> words_{};

  Table partial_totals_, earlier_totals_;  // A total for each row of the batches.
  uint32_t partial_rows_ = 0;
  std::vector<ir::Bits> totals_ = setting_.facts.total_identity;
  std::vector<bool> marks_;
  std::vector<std::vector<Listed>> lists_;  // By lane.
};

}  // namespace edgemill::sim::cycles
