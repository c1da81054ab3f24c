#pragma once

// Joining two sweeps, for fusion and rotation.

#include <optional>
#include <string>

#include "ir/passes/edit.h"

namespace edgemill::ir::passes {

// Why a change was not made, if it was not.
using Refusal = std::optional<std::string>;

// The position of the first statement from `start` on that is no assignment, if it is a sweep.
std::optional<size_t> NextSweep(const Block& block, size_t start);

// The variables' values after the assignments, in terms of those before them, or of `values` where it has them.
Values AfterAssignments(Expressions& expressions, std::span<const Statement> assignments, Values values = {});

// Moves the sweep at `sweep` up to `to`, over assignments only, and keeps what the block means. The sweep no longer
// sets any variable in `avoid`: it sets a new one, which is copied after those assignments.
void RaiseSweep(Program& program, Block& block, size_t sweep, size_t to, const std::set<VariableId>& avoid);

// Whether either is marked Fuse.
bool IsForced(const Sweep& first, const Sweep& second);

// Makes one sweep at `first` of those at `first` and `second`, which only assignments part. If they must or should stay
// apart, returns why, and the block is to be discarded. `loops` are those around it.
Refusal Join(Program& program, Block& block, size_t first, size_t second, const std::vector<Loop*>& loops);

}  // namespace edgemill::ir::passes
