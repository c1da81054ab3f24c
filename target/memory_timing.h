#pragma once

#include <optional>
#include <vector>

#include "target/dram_timing.h"

namespace edgemill::target {

// All that a board's timing depends on. It holds no pointer, so it can be sent to the simulator as it is.
struct MemorySystem {
  Beat beat;
  MemoryModel channel;
  HbmSwitch hbm;
  uint32_t switched_channels = 0;
  uint64_t channel_bytes = 0;  // Of each of those.

  double BeatNs() const { return channel.BeatNs(beat); }

  static MemorySystem Of(const Board& board) {
    return {board.beat, board.memory, board.hbm.value_or(HbmSwitch{}), board.SwitchedChannels(),
            board.channels.front().bytes};
  }
};

// When memory answers each burst of a design's masters. Bursts must be booked in order of time.
class MemoryTiming {
 public:
  MemoryTiming(const MemorySystem& system, std::vector<Reach> masters);

  // Returns when the burst's last beat, or its write response, reaches the master. `offset` is into the master's reach.
  double Schedule(uint32_t master, double now_ns, uint64_t offset, uint32_t bytes, bool is_write);

 private:
  // Of a master's reads, or of its writes.
  struct Latest {
    uint32_t channel = 0;
    double answered_ns = 0;  // At the switch's port.
    double released_ns = 0;  // When the first for that channel could leave the port.
  };

  double ThroughSwitch(uint32_t master, double now_ns, uint64_t offset, uint32_t bytes, bool is_write);
  double Cross(uint32_t port, uint32_t channel, double end_ns, uint32_t bytes, bool is_write);

  const MemorySystem system_;
  const std::vector<Reach> masters_;
  const double beat_ns_ = system_.BeatNs();
  std::vector<DramTiming> channels_;
  std::vector<Latest> latest_;
  std::vector<double> link_free_ns_;
};

}  // namespace edgemill::target
