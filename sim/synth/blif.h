#pragma once

#include <functional>
#include <iosfwd>
#include <span>
#include <string_view>

namespace edgemill::sim {

// The words of one line, the keyword first.
using BlifWords = std::span<const std::string_view>;

// Calls `visit` for each line of BLIF as Yosys writes it: one statement a line. `cell_name` is from the .cname line
// after a .subckt, and empty for other statements.
void ReadBlif(std::istream& blif, const std::function<void(BlifWords words, std::string_view cell_name)>& visit);

}  // namespace edgemill::sim
