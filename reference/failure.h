#pragma once

#include <stdexcept>
#include <string>

#include "edgemill/ir/expression.h"

namespace edgemill::ir::reference {

// Ends an interpretation whose results would be wrong.
struct Failure : std::runtime_error {
  Failure(const SourceLine& where, const std::string& message) : std::runtime_error(ToString(where) + ": " + message) {}
};

}  // namespace edgemill::ir::reference
