#pragma once

#include "ir/dataflow/line_format.h"
#include "sim/cycles/walk.h"

namespace edgemill::sim::cycles {

// em_drain, and the way of its steps through the update to memory.
class Drain {
 public:
  explicit Drain(Site& site);

  std::vector<uint32_t> TileSlots() const;

  // Starts to read the host's runs round and round.
  void Fetch(Cycle pulse);
  void Start(Cycle pulse);
  Doing Tick(Cycle now);
  // The last step is in the totals, and every write has been ordered.
  bool IsDone(Cycle now) const { return done_at_ <= now && walk_.HasStartedAllRanges(); }

 private:
  using Step = VertexLanes::Step;

  Range WholeRange(uint32_t stream, bool is_read) const;
  bool TakesVertexData();
  Doing StepThroughRuns(Cycle now);
  Doing StepThroughVisits(Cycle now);
  void NextRun();
  void Leave(Cycle now, Step step);

  Site& site_;
  Walk walk_{site_};
  const Range run_range_;
  const std::vector<ir::DrainRun> runs_;
  size_t next_run_ = 0;
  uint32_t stepped_ = 0;  // Of that run, or of the visit.
  uint32_t number_ = 0, tiles_closed_ = 0;
  bool is_running_ = false;
  Delayed<Step> updating_;
  Cycle done_at_ = kNever;
};

}  // namespace edgemill::sim::cycles
