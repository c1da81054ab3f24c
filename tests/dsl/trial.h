#pragma once

#include <functional>
#include <map>
#include <string>

#include "api/values/bindings.h"
#include "sketch.h"

namespace edgemill::test {

// A recorded program, and what the interpreter made of it.
struct Trial {
  ir::Program program;
  std::map<std::string, std::string> shown;  // Each output, a property's values joined by spaces.
  std::string warnings;
  int assigns = 0;

  const std::string& operator[](const std::string& name) const { return shown.at(name); }
};

// The graph: 0 -> 1, 0 -> 2, 1 -> 2, 2 -> 0 and 3 -> 2, weighing 1 to 5.
Trial Try(const std::function<void(Sketch&)>& describe, const api::Settings& settings = {});
// Why a run on that graph fails.
std::string FailureOf(const std::function<void(Sketch&)>& describe);

}  // namespace edgemill::test
