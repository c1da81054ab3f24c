#pragma once

// The passes, one file each. Any order is correct; optimise.cpp has the one that pays.

#include <string_view>

#include "ir/passes/optimise.h"

namespace edgemill::ir::passes {

// What one run of a pass works with.
struct Pass {
  std::string_view name;
  Program& program;
  const OptimiseOptions& options;
  std::vector<Remark>& remarks;

  void Note(const SourceLine& loop, std::string text) const;
  bool Fits(const Program& candidate) const { return !options.fits || options.fits(candidate); }
  // Puts `changed` in the place of one of the program's blocks, unless that makes it stop fitting and is not `forced`.
  bool ReplaceIfFits(Block& block, Block changed, bool forced) const;
};

// Evaluates constants, applies identities, and propagates constants and copies.
void Fold(const Pass& pass);
// Shares equal reductions and assignments, and operations that differ only in the order of their operands.
void ShareCommon(const Pass& pass);
// Removes what cannot reach an output or a loop's decision.
void RemoveDeadCode(const Pass& pass);
// Drops from edges' terms the conditions on the vertex under which alone their total is read.
void Unmask(const Pass& pass);
// Narrows integer operations, reductions and properties to the bits that their values can use.
void Narrow(const Pass& pass);
// Turns multiplication and division by constants into shifts, additions and multiplications.
void ReduceStrength(const Pass& pass);
// Joins adjacent sweeps.
void Fuse(const Pass& pass);
// Peels a loop's opening vertex sweep, and joins its later runs to the end of the trip before.
void Rotate(const Pass& pass);
// Stores with each vertex what edges would compute from one of their ends alone.
void HoistToVertices(const Pass& pass);
// Turns the vertex sweeps that open a program into initial values.
void HoistToInitialValues(const Pass& pass);
// Computes scalars once, outside the lanes and outside the loops in which they do not change.
void HoistScalars(const Pass& pass);

}  // namespace edgemill::ir::passes
