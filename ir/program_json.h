#pragma once

#include <string>
#include <string_view>

#include "ir/program.h"

namespace edgemill::ir {

// The same program always gives the same text.
std::string ProgramToJson(const Program& program);
// The SHA-256 of that text.
std::string Checksum(const Program& program);

// Reads a saved program, or the one inside a saved dataflow graph, and verifies it. A UserError names `origin`.
Program ProgramFromJson(std::string_view text, std::string_view origin);

}  // namespace edgemill::ir
