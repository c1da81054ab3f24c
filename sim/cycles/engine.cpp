#include "sim/cycles/engine.h"

namespace edgemill::sim::cycles {
namespace {

constexpr Cycle kShortestFlush = 7;

}  // namespace

Engine::Engine(const Setting& setting, uint32_t number, Sources& sources, target::MemoryTiming& timing,
               std::vector<Inbox>& inboxes)
    : site_{setting, number, sources, timing, inboxes} {
  if (setting.has_frontier) follower_.emplace(site_);
}

void Engine::Start(Cycle pulse) {
  const bool flushes = site_.launch.edge_list != 0 && edge_list_ && edge_list_ != site_.launch.edge_list;
  mode_ = flushes ? Mode::kFlushing : Mode::kStarting;
  begins_at_ = pulse + site_.latencies.from_controller + (flushes ? kShortestFlush : 0);
  reports_at_ = kNever;
}

void Engine::Begin(Cycle pulse) {
  const Launch& launch = site_.launch;
  if (launch.edge_list != 0 && edge_list_ != launch.edge_list) sequencer_.Fetch(pulse), edge_list_ = launch.edge_list;
  if (launch.is_first || mode_ == Mode::kFlushing) drain_.Fetch(pulse);
  mode_ = launch.follows ? Mode::kFollowing : Mode::kSweeping;
  site_.datapath.edge_lanes.Start();
  if (launch.follows) return follower_->Start(pulse);
  site_.datapath.vertex_lanes.Start();
  sequencer_.Start();
  drain_.Start(pulse);
}

host::Cause Engine::Tick(Cycle now) {
  site_.memory.Receive(now);
  site_.drain_yields = std::exchange(site_.lines_are_low, false);
  const Doing of_lines = sequencer_.Tick(now), of_drain = drain_.Tick(now);
  const bool follows = mode_ == Mode::kFollowing || (follower_ && follower_->IsSending());
  const Doing of_lists = follows ? follower_->Tick(now) : std::nullopt;
  const bool is_flushing = mode_ == Mode::kFlushing;
  if (is_flushing && now + kShortestFlush > begins_at_) site_.memory.Clear();
  site_.memory.Request(now);

  const bool is_flushed = std::exchange(flush_is_answered_, is_flushing && ReadsAreAnswered());
  const bool is_finished =
      mode_ == Mode::kSweeping ? drain_.IsDone(now) : mode_ == Mode::kFollowing && follower_->IsDone(now);
  if (is_finished && sequencer_.IsIdle() && site_.memory.WritersAreIdle()) {
    mode_ = Mode::kIdle;
    reports_at_ = now + 1 + site_.latencies.to_controller;
    if (site_.launch.tiles != 0) edge_list_ = 0;
  } else if (now > begins_at_ && (mode_ == Mode::kStarting || (is_flushing && is_flushed))) {
    Begin(now);
  }
  // Work comes before waiting, and the edges before the vertices.
  if (of_lines != host::Cause::kLines && of_drain == host::Cause::kUpdates) return *of_drain;
  if (of_lines || of_lists || of_drain) return of_lines ? *of_lines : of_lists ? *of_lists : *of_drain;
  return mode_ == Mode::kFlushing ? host::Cause::kEdgeMemory : host::Cause::kLatency;
}

}  // namespace edgemill::sim::cycles
