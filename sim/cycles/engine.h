#pragma once

#include "sim/cycles/drain.h"
#include "sim/cycles/line_sequencer.h"
#include "sim/cycles/list_follower.h"

namespace edgemill::sim::cycles {

// The modules of one engine, under em_sweep_sequencer.
class Engine {
 public:
  Engine(const Setting& setting, uint32_t number, Sources& sources, target::MemoryTiming& timing,
         std::vector<Inbox>& inboxes);

  // The controller gives its pulse in this cycle.
  void Start(Cycle pulse);
  host::Cause Tick(Cycle now);
  // When the controller hears that the sweep has ended.
  Cycle ReportsAt() const { return reports_at_; }

  const Counts& Done() const { return site_.counts; }
  Datapath& Values() { return site_.datapath; }
  const Datapath& Values() const { return site_.datapath; }
  bool ReadsAreAnswered() const { return site_.memory.ReadsAreAnswered(); }
  void Stop() { site_.memory.Clear(); }

 private:
  enum class Mode : uint8_t { kIdle, kStarting, kFlushing, kSweeping, kFollowing };

  void Begin(Cycle pulse);

  Site site_;
  Drain drain_{site_};
  LineSequencer sequencer_{site_, drain_.TileSlots()};
  std::optional<ListFollower> follower_;

  Mode mode_ = Mode::kIdle;
  Cycle begins_at_ = 0, reports_at_ = 0;
  std::optional<uint32_t> edge_list_;  // What is being read round; 0 if it was abandoned.
  bool flush_is_answered_ = false;     // A register, so the sweep begins a cycle later.
};

}  // namespace edgemill::sim::cycles
