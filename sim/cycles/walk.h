#pragma once

#include "sim/cycles/site.h"

namespace edgemill::sim::cycles {

// em_marks' scan, em_walk and em_visit_ranges: the granules that a thin sweep visits, and the memory that they take.
class Walk {
 public:
  explicit Walk(Site& site) : site_(site) {}

  void Start(Cycle pulse);
  // Starts a reader or a writer on the parts of `whole` that are visited.
  void Cover(Bursts& bursts, Range whole, uint32_t stride);
  void Tick(Cycle now);

  // For the drain: the first step of the next granule.
  std::optional<uint32_t> NextVisit(Cycle now) const;
  // Says whether it was the last.
  bool TakeVisit() { return ++drained_ == granules_.size(); }
  bool HasStartedAllRanges() const;

 private:
  // From one granule up to another.
  struct Span {
    uint32_t first, end;
  };

  struct Ranges {
    Bursts& bursts;
    uint64_t address;
    uint32_t granule_beats;
    size_t taken = 0;
    std::optional<Span> waiting;
  };

  void Extend(Cycle now, Ranges& ranges) const;

  Site& site_;
  std::vector<uint32_t> granules_;
  std::vector<Cycle> given_;  // When each left the walk, as far as they have.
  size_t drained_ = 0;
  std::vector<Ranges> ranges_;

  uint32_t next_word_ = 0;  // To be scanned.
  size_t scanned_ = 0;      // Granules.
  Cycle scans_from_ = kNever;
  Delayed<size_t> words_;  // For each that has marks, the granules up to its last.
};

}  // namespace edgemill::sim::cycles
