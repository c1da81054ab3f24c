#pragma once

#include <map>
#include <optional>
#include <vector>

#include "host/driver.h"
#include "sim/watch/sweep_watch.h"

namespace edgemill::api {

// Where a run's compute cycles went.
struct Profile {
  enum class Kind : uint8_t { kRepeat, kSweep, kErrand };

  // One of the program's loops, as the optimiser left them. That of a Repeat sums those within it.
  struct Loop {
    Kind kind = Kind::kSweep;
    ir::SourceLine where;
    uint32_t depth = 0;  // The Repeats around it.
    uint64_t runs = 0;   // Of a Repeat, its trips.
    host::Counters counters;
    uint64_t edges = 0;
    bool has_errands = false;

    uint64_t Bytes() const { return counters.bytes_read + counters.bytes_written; }
  };

  // The sums over `stride` iterations.
  struct Stretch {
    uint64_t iterations = 0;
    uint64_t cycles = 0;
    uint64_t edges = 0;
    uint64_t frontier = 0;  // The vertices that each iteration changed.
  };

  std::vector<Loop> loops;  // In source order.
  std::vector<Stretch> stretches;
  uint64_t stride = 1;        // It grows so that a long run has only so many stretches.
  bool has_frontier = false;  // The cycle model does not tell it.
};

std::string_view Name(Profile::Kind kind);

class Profiler {
 public:
  // The design must outlive this.
  explicit Profiler(const ir::Dataflow& design);

  void See(const sim::Launch& launch);
  void See(const sim::Written& written);

  // That of the last launch, from 0; none outside the innermost loops.
  std::optional<uint64_t> Iteration() const { return iteration_; }

  // Takes the readouts at the run's end.
  Profile Finish(const std::vector<uint64_t>& readouts) &&;

 private:
  // Gives the task that has ended all that the counters have gained since it began.
  void Charge(const std::vector<uint64_t>& readouts);
  Profile::Stretch& StretchOf(uint64_t iteration);

  const ir::Dataflow& design_;
  sim::SweepCounter counter_{design_};
  Profile profile_;
  std::vector<std::vector<size_t>> rows_;  // For each stop, those of the loops around it, and then its own.
  std::vector<uint64_t> readouts_;
  uint64_t idle_cycles_ = 0;  // The controller's own, before the first sweep.
  std::optional<uint64_t> iteration_;
  std::optional<uint64_t> last_counted_;
  std::vector<std::vector<ir::Bits>> values_;  // By property and vertex.
  std::vector<uint32_t> changed_in_;           // By vertex: 1 more than the low bits of the iteration.
};

}  // namespace edgemill::api
