#pragma once

#include <stdexcept>
#include <string>

#include "ir/expression.h"

namespace edgemill::reference {

// Ends an interpretation whose results would be wrong.
struct Failure : std::runtime_error {
  Failure(const ir::SourceLine& where, const std::string& message)
      : std::runtime_error(ir::ToString(where) + ": " + message) {}
};

}  // namespace edgemill::reference
