#pragma once

#include <string>

#include "ir/program.h"

namespace edgemill::rtlgen {

// Empty if the loop reaches the same fixed point in every order of updates. That is so if each update absorbs a
// reduction of its own idempotent kind, whose terms are monotone, and nothing depends on the number of trips.
std::string WhyOrderMatters(const ir::Program& program, const ir::Loop& loop);

}  // namespace edgemill::rtlgen
