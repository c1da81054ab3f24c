#pragma once

#include <functional>
#include <vector>

#include "ir/program.h"

namespace edgemill::ir {

// A point in a run: for each loop that it is in, the loop's first stop and its trip, and then the stop itself.
// Positions compare in the order in which a run reaches them.
using Position = std::vector<uint64_t>;

// A program's sweeps and errands, in source order. The program must outlive it.
class Itinerary {
 public:
  struct Around {
    const Loop* loop;
    uint32_t first_stop;
  };
  struct Stop {
    const Sweep* sweep;  // Null for an errand.
    SourceLine where;
    std::vector<Around> loops;  // From the outermost.
  };

  explicit Itinerary(const Program& program) { Add(program.body, {}); }

  const std::vector<Stop>& Stops() const { return stops_; }
  uint32_t StopOf(const Sweep& sweep) const;
  Position PositionOf(uint32_t stop, const std::function<Bits(VariableId)>& value_of) const;

 private:
  void Add(const Block& block, const std::vector<Around>& loops);

  std::vector<Stop> stops_;
};

}  // namespace edgemill::ir
