#pragma once

#include "support/file_guard.h"

namespace edgemill::cli {

// Fails before long work if an output could not be written after it, or would replace another. An empty name is a file
// that was not asked for.
void CheckOutputs(const Paths& outputs);

// Checks them, and then refuses to read any of them.
[[nodiscard]] inline FileGuard GuardOutputs(const Paths& outputs) {
  CheckOutputs(outputs);
  return FileGuard(outputs);
}

}  // namespace edgemill::cli
