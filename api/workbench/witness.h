#pragma once

#include <deque>
#include <map>
#include <variant>

#include "host/layout/image.h"
#include "sim/board/simulated_board.h"
#include "sim/watch/monitors.h"
#include "sim/watch/sweep_watch.h"

namespace edgemill::api {

// A simulated run that goes on only as far as it is asked to, and keeps what its design has computed so far.
class Witness {
 public:
  // Starts the image on a fresh board. It gives up after so many cycles.
  Witness(const sim::Wiring& wiring, std::unique_ptr<sim::SimulatedBoard> board, host::Image& image, uint64_t edges,
          uint64_t cycles);

  // Takes in all that the design does until it starts its next sweep, and returns that launch, with the counter on it.
  // Asked again, it stays there. Null once the design saves its results or stops.
  const sim::Launch* Upcoming();
  // Lets the upcoming sweep run to its end.
  void RunSweep();

  const sim::SweepCounter& Counter() const { return counter_; }
  // By property; only those that the design has written.
  const std::map<ir::PropertyId, std::vector<ir::Bits>>& Values() const { return values_; }
  // Of the last event taken in.
  uint64_t Cycle() const { return cycle_; }

  struct Visit {
    uint64_t set_out = 0;  // The first time in the last task that moved it; 0 if that is not known.
    uint64_t updated = 0;
  };
  const Visit& LastVisit(graphs::VertexRank vertex) const { return visits_[vertex]; }

 private:
  struct SetOut {
    uint64_t cycle;
    graphs::VertexRank vertex;
  };
  using Event = std::variant<sim::Launch, sim::Written, SetOut>;

  // Takes in the events before the next launch, and returns it.
  const sim::Launch* NextLaunch();

  const std::unique_ptr<sim::SimulatedBoard> board_;
  const sim::Monitors monitors_;
  const sim::SweepWatch watch_;
  sim::SweepCounter counter_;
  std::deque<Event> events_;
  uint64_t cycles_left_;
  bool has_counted_launch_ = false;  // Which is the first of the events.
  uint64_t cycle_ = 0, launched_ = 0;
  std::map<ir::PropertyId, std::vector<ir::Bits>> values_;
  std::vector<Visit> visits_;
};

}  // namespace edgemill::api
