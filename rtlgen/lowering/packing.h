// Values of any types, end to end from bit 0 up, in the expressions of a program.
#pragma once

#include <span>
#include <vector>

#include "ir/expression.h"

namespace edgemill::rtlgen {

// The value that begins at bit `first` of these. Past their end come zeros.
ir::NodeId BitsAt(ir::Expressions& nodes, std::span<const ir::NodeId> values, int first, ir::Type type);

// All of them, as 32-bit words.
std::vector<ir::NodeId> AsWords(ir::Expressions& nodes, std::span<const ir::NodeId> values);

}  // namespace edgemill::rtlgen
