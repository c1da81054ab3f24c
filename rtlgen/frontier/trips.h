#pragma once

#include "ir/walk.h"
#include "rtlgen/frontier/prover.h"
#include "rtlgen/frontier/symbolic.h"

namespace edgemill::rtlgen {

// An innermost loop's trips, on symbols. A sweep on its own counts as a loop of one trip. A position is that of a
// statement in the body.
class Trips {
 public:
  Trips(Symbols& all_symbols, Prover& prover, const ir::Statement& statement);
  // One of a loop's sweeps, as if it stood alone.
  Trips(const Trips& around, size_t position) : Trips(around.symbols, around.prover_, around.body[position]) {}

  bool Holds(ir::NodeId claim) const;

  // The variables as a statement finds them in a trip. Those that neither stand still nor count are new symbols.
  ir::passes::Values VariablesAt(size_t position, ir::NodeId trip) const;
  // The same in any trip at all.
  ir::passes::Values AnyVariables() const;
  // In the first trip, from the variables as they stand before the loop. None if that takes a sweep.
  std::optional<ir::NodeId> FromBeforeTheLoop(size_t position, ir::NodeId root) const;

  // A vertex as the first trip brings it to a statement.
  SymbolicVertex FirstAt(size_t position) const;
  // One that has just left a sweep in `trip`, as it reaches that sweep again.
  SymbolicVertex Around(size_t position, ir::NodeId trip, SymbolicVertex vertex) const;
  ir::NodeId Next(ir::NodeId trip) const;

  bool ReadsChangingVariable(ir::NodeId root) const;
  // A changing property, or a reduction.
  bool ReadsChangingState(ir::NodeId root) const;

  Symbols& symbols;
  const ir::Loop* const loop;
  const std::span<const ir::Statement> body;
  const ir::StateSet written;

 private:
  void FindCounters();

  Prover& prover_;
  const SymbolicState entry_;
  std::map<ir::VariableId, ir::Bits> strides_;  // Of the variables that rise by as much in every trip.
};

}  // namespace edgemill::rtlgen
