// What can be proved of one sweep in a loop. A condition here is a Bool of one vertex's own id and properties, and of
// scalars that the loop leaves alone. It is false if none was found.
#pragma once

#include "rtlgen/frontier/ranges.h"

namespace edgemill::rtlgen {

class SweepFacts : Logic {
 public:
  SweepFacts(const Trips& trips, size_t position);

  // The vertex gives its neighbours only the reductions' identities.
  ir::NodeId Silent() const;
  // The same in the first trip alone, from the variables as they stand before the loop.
  ir::NodeId SilentAtFirst() const;
  // Whether the program itself decides, by a condition that changes, what a vertex gives.
  bool SwitchesTerms() const;
  // Whether two edges to one vertex, from neighbours that look alike, have the effect of one.
  bool MergesEqualNeighbors() const;
  // Whether a vertex for which `deaf` holds is `silent` once it has been swept.
  bool DeafFallSilent(ir::NodeId deaf, ir::NodeId silent) const;
  // What the vertex does is the same as if it had no edges.
  ir::NodeId Deaf() const;
  // Given no terms, the vertex changes nothing and gives no global term.
  ir::NodeId Rests() const;

  // Whether a term that a neighbour gives again, unchanged, has no effect. This and the next two hold for the trips
  // before `horizon`, a scalar that the loop leaves alone.
  bool Absorbs(ir::NodeId horizon) const;
  // Whether a vertex of which the condition holds stays so.
  bool Lasts(ir::NodeId condition, ir::NodeId horizon) const;
  // Whether a vertex on which some total has no effect stays unmoved by all that this total subsumes. Its terms must
  // come of the neighbour alone, so that the best of them can be found without an edge.
  bool SettlesByBestTerm(ir::NodeId horizon) const;

  // The first variable that it reads and the loop changes.
  std::optional<ir::VariableId> ChangingVariable() const;

  const SymbolicSweep symbolic;

 private:
  NodeList Roots(bool of_edges) const;
  NodeList Conditions(const NodeList& roots, bool of_neighbor) const;
  NodeList SilenceGuesses() const;
  NodeList Silences() const;
  ir::NodeId AnyOf(const NodeList& conditions) const;
  NodeList AnyTotal(ir::NodeId& assumed) const;
  bool NeverWakes(ir::NodeId silent, ir::NodeId horizon) const;

  const Trips& trips_;
  Symbols& symbols_;
  const size_t position_;
  const ValueRanges ranges_;
  const NodeList silences_;  // Conditions for silence, some of which read changing variables.
};

}  // namespace edgemill::rtlgen
