#pragma once

#include "rtlgen/frontier/symbolic.h"
#include "rtlgen/frontier/tracking.h"

namespace edgemill::rtlgen {

// Has a program keep track of the last tile in which a vertex still listens to one sweep.
class Settler : Logic {
 public:
  // `is_news` says of a vertex that its term may have an effect.
  Settler(ir::Program& program, const FrontierState& state, const ir::Sweep& sweep, const SweepFrontier& frontier,
          ir::NodeId is_news);

  // Each adds to a sweep, and to the block to which that is about to be appended. This one primes the loop.
  void Prime(ir::Block& before, ir::Sweep& priming) const;
  // This one is the sweep itself. Gives the statements that must follow it.
  ir::Block Track(ir::Block& before, ir::Sweep& sweep) const;

  const ir::VariableId last_tile;

 private:
  ir::NodeId Read(ir::VariableId id) const { return ir::passes::ReadVariable(program_, id); }
  ir::Statement KeepIfThin(ir::VariableId kept, ir::VariableId found) const;
  void ReduceOffers(ir::Sweep& sweep) const;
  ir::NodeId IgnoresBestOffer(ir::Block& before, ir::Sweep& sweep, ir::Block& after) const;

  ir::Program& program_;
  const FrontierState& state_;
  const SymbolicSweep symbolic_;
  const ir::NodeId deaf_, is_news_;
  std::vector<ir::VariableId> offer_;  // To settle by the best term: each field of the total of all that are news.
};

}  // namespace edgemill::rtlgen
