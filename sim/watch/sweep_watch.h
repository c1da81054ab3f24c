#pragma once

#include <deque>
#include <functional>
#include <set>

#include "host/layout/layout.h"
#include "sim/watch/launch.h"
#include "sim/watch/tap.h"
#include "sim/watch/wiring.h"

namespace edgemill::sim {

// The update gives a vertex a property.
struct Written {
  uint64_t cycle = 0;
  graphs::VertexRank vertex = 0;
  ir::PropertyId property = 0;
  ir::Bits bits = 0;
};

// Follows a simulated design in its program's terms. It hears nothing unless Monitors are on the same board.
class SweepWatch {
 public:
  struct Listeners {
    std::function<void(const Launch&)> launch;
    std::function<void(const Written&)> written;
    std::function<void(uint64_t cycle, graphs::VertexRank vertex)> set_out;  // If wanted; only the pipeline can tell.
  };

  // This must outlive the board's runs. A sweep that goes on for far longer than any could ends with a DeviceFault.
  SweepWatch(const Wiring& wiring, Analyser& analyser, std::span<const host::Home> homes, uint64_t edges,
             Listeners listeners);
  SweepWatch(const SweepWatch&) = delete;
  SweepWatch& operator=(const SweepWatch&) = delete;

  // False if an edited top module lacks some of the nets.
  bool IsWhole() const { return is_whole_; }
  // When the sweep that would not end began, if one did.
  std::optional<uint64_t> EndlessSince() const {
    return steps_ > most_steps_ ? std::optional(launched_) : std::nullopt;
  }

 private:
  static constexpr graphs::VertexRank kNone = UINT32_MAX;

  void WatchLaunches();
  void WatchPipeline();
  void WatchEngine(uint32_t update);
  // Tells of the properties that one of the update's streams holds, for the vertex in each lane.
  void Tell(uint64_t cycle, bool is_state, const Probe& field, int lane_bits, const uint32_t* sample,
            std::span<const graphs::VertexRank> vertices) const;
  void CountStep();
  graphs::VertexRank VertexAt(uint32_t channel, uint64_t slot) const;

  const Wiring& wiring_;
  Analyser& analyser_;
  const Listeners listeners_;
  const uint32_t lanes_ = wiring_.flow.schedule.vertex_lanes;
  std::vector<std::vector<graphs::VertexRank>> vertices_;  // By channel and word.
  const ir::TaskFacts* task_ = nullptr;
  uint64_t launched_ = 0, steps_ = 0, most_steps_ = 0;
  std::array<std::deque<graphs::VertexRank>, 2> updating_;  // In the pipeline's update: for its values, and its states.
  bool is_whole_ = true;
};

// For BuildOptions::tapped: what a SweepWatch and the Monitors will ask for.
std::set<std::string> WatchedNets(const Wiring& wiring);

}  // namespace edgemill::sim
