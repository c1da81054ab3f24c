#pragma once

// Areas, in LUTs or their worth of other resources. An operation's is that of its cores, as in the estimate. They only
// rank choices; `edgemill synth` measures.

#include "ir/passes/edit.h"

namespace edgemill::ir::passes {

// A rewrite that stores a property or adds to every iteration's latency has to save this much.
constexpr int kHoistThreshold = 1000;

// How many times the hardware builds an expression, at the default schedule.
int Copies(Level level);

// One copy of the expression.
int Area(const Expressions& expressions, NodeId root);

// The lanes' arithmetic, and what it takes to store properties and bring them to the lanes.
int LaneArea(Program& program);

}  // namespace edgemill::ir::passes
