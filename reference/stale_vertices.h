#pragma once

#include <map>
#include <optional>
#include <vector>

#include "reference/state.h"
#include "reference/stretch_set.h"
#include "reference/value_index.h"
#include "reference/variable_trace.h"

namespace edgemill::reference {

// Finds the vertices that a sweep has to evaluate again. Any other has the inputs that it had when the sweep last ran,
// and still holds what the sweep then wrote, so it would only repeat itself. A vertex is stale if:
//
// - a property that the sweep reads or writes has changed there, or at a neighbour that it reads;
// - a variable has changed, and its results came from a variable, other than through a value that was discarded;
// - the sweep compares a property with a scalar, and its value lies between the scalar's old value and the new. Unless
//   they are floats, this takes the place of the rule above;
// - it gave a global reduction a term other than the identity.
class StaleVertices {
 public:
  StaleVertices(State& state, const ir::Sweep& sweep, const std::vector<Threshold>& thresholds);

  // Called as each run of the sweep begins, once its scalars are evaluated. Gives ascending stretches, at most one a
  // block, that cover the stale vertices; or no list, if all vertices are to be evaluated.
  std::optional<std::vector<Stretch>> Take();
  // Covers these in the next list, whatever changes.
  void Add(Stretch stretch) { stale_.Add(stretch); }
  // Covers these when a variable next changes.
  void AddFollowers(Stretch stretch) { followers_.Add(stretch); }

 private:
  // Of a property that the sweep reads or writes.
  struct Use {
    bool through_neighbors = false;
    ChangeLog::Mark seen = 0;
  };

  // A threshold, as the last run found it.
  struct Level {
    Threshold threshold;
    ir::Bits seen = 0;
    bool was_blamed = false;
  };

  // These give up, with false, if all vertices are to be evaluated.
  bool AddForProperties();
  bool AddForVariables();
  bool AddCrossing(const Level& level);
  bool AddWithReaders(std::span<const uint32_t> vertices, bool through_neighbors);

  bool AreFew() const { return stale_.Rows() <= state_.VertexCount() / 2; }
  const graphs::Csr& Readers() const;

  State& state_;
  ir::Direction direction_;
  bool uses_edge_properties_;  // Their changes are not logged.
  bool has_run_ = false;
  std::map<uint64_t, Use> properties_;
  std::map<uint64_t, Stored> variables_;  // Those that the sweep reads, as its last run found them.
  std::vector<Level> levels_;
  std::map<uint64_t, ValueIndex> indexes_;  // By property.
  StretchSet stale_;
  StretchSet followers_;
};

}  // namespace edgemill::reference
