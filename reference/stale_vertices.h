#pragma once

#include <map>
#include <optional>
#include <vector>

#include "reference/state.h"

namespace edgemill::reference {

// Consecutive vertices within one block.
struct Stretch {
  uint32_t first = 0;
  uint32_t rows = 0;
};

// Finds the vertices that a sweep has to evaluate again. Any other has the inputs that it had when the sweep last ran,
// and still holds what the sweep then wrote, so it would only repeat itself.
class StaleVertices {
 public:
  StaleVertices(State& state, const ir::Sweep& sweep);

  // Called as each run of the sweep begins. Gives ascending stretches, at most one a block, that cover the stale
  // vertices; or no list, if all vertices are to be evaluated.
  std::optional<std::vector<Stretch>> Take();
  // Covers these in the next list, whatever changes.
  void Add(Stretch stretch);

 private:
  // Of a property that the sweep reads or writes.
  struct Use {
    bool through_neighbors = false;
    ChangeLog::Mark seen = 0;
  };

  bool SameScalars() const;
  bool AddChanged();
  bool AreFew() const { return covered_ <= state_.VertexCount() / 2; }
  const graphs::Csr& Readers() const;

  State& state_;
  ir::Direction direction_;
  bool has_run_ = false;
  std::map<uint64_t, Use> properties_;
  std::map<uint64_t, Stored> variables_;  // Those that the sweep reads, as its last run found them.
  std::vector<Stretch> stretches_;        // By block.
  std::vector<uint32_t> blocks_;          // Those whose stretch is not empty.
  uint32_t covered_ = 0;                  // The stretches' rows.
};

}  // namespace edgemill::reference
