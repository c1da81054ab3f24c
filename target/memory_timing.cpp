#include "target/memory_timing.h"

#include <algorithm>

namespace edgemill::target {

MemoryTiming::MemoryTiming(const MemorySystem& system, std::vector<Reach> masters)
    : system_(system),
      masters_(std::move(masters)),
      channels_(std::max<size_t>(masters_.size(), system.switched_channels), DramTiming(system.channel)),
      latest_(2 * masters_.size()),
      link_free_ns_(size_t{2} * system.switched_channels * system.hbm.lateral_links) {}

double MemoryTiming::Schedule(uint32_t master, double now_ns, uint64_t offset, uint32_t bytes, bool is_write) {
  const double end_ns = system_.switched_channels == 0 ? channels_[master].Schedule(now_ns, offset, bytes, is_write)
                                                       : ThroughSwitch(master, now_ns, offset, bytes, is_write);
  // The latency is that of a lone beat, its own time on the bus included.
  return std::max(now_ns, end_ns - beat_ns_ + system_.channel.read_latency_ns);
}

// A master's bursts share one id, so they must be answered in order. The switch cannot reorder, and so holds a burst
// for another channel until all the earlier ones are answered.
double MemoryTiming::ThroughSwitch(uint32_t master, double now_ns, uint64_t offset, uint32_t bytes, bool is_write) {
  const HbmSwitch& hbm = system_.hbm;
  const auto [port, count] = masters_[master];
  const uint32_t channel = port + static_cast<uint32_t>(std::min<uint64_t>(offset / system_.channel_bytes, count - 1));
  Latest& latest = latest_[2 * master + (is_write ? 1 : 0)];
  if (channel != latest.channel) latest = {channel, latest.answered_ns, latest.answered_ns};
  double end_ns = channels_[channel].Schedule(std::max(now_ns, latest.released_ns), offset, bytes, is_write);
  end_ns = Cross(port, channel, end_ns, bytes, is_write);
  latest.answered_ns = end_ns - beat_ns_ + hbm.round_trip_ns;
  return end_ns;
}

// Returns when the last beat has passed every border between the two. A segment's ports share its links, side by side,
// and the data of reads and of writes go opposite ways.
double MemoryTiming::Cross(uint32_t port, uint32_t channel, double end_ns, uint32_t bytes, bool is_write) {
  const HbmSwitch& hbm = system_.hbm;
  const uint32_t link = port % hbm.segment_channels * hbm.lateral_links / hbm.segment_channels;
  for (uint32_t border = port / hbm.segment_channels; border < channel / hbm.segment_channels; ++border) {
    double& free_ns = link_free_ns_[2 * (size_t{border} * hbm.lateral_links + link) + (is_write ? 1 : 0)];
    free_ns = std::max(end_ns, free_ns + bytes / system_.channel.bandwidth_gb_s);
    end_ns = free_ns + hbm.hop_ns;
  }
  return end_ns;
}

}  // namespace edgemill::target
