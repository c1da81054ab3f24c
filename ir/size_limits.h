#pragma once

#include <optional>
#include <string>

#include "ir/program.h"

namespace edgemill::ir {

// How much a program holds. Each field of a record, and each element of an array, counts on its own.
struct ProgramSize {
  size_t operations = 0;  // With the constants and the values that are read.
  size_t properties = 0;
  size_t variables = 0;
  size_t statements = 0;
};

// The first limit that it passes, with the remedy. They lie beyond what any device could hold, or any use that we know.
std::optional<std::string> WhyTooLarge(const ProgramSize& size);

// A UserError otherwise. Saved IR of any size opens, and can be interpreted.
void RequireWithinLimits(const Program& program);

}  // namespace edgemill::ir
