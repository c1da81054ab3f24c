#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/algorithms/execute.h"

namespace edgemill::test {

// Each text must be there once.
using Edits = std::vector<std::pair<std::string, std::string>>;
std::string Edited(std::string text, const Edits& edits);

// With a working copy of the module, so edited, in the file mine.v.
rtlgen::Design WithEdited(const std::string& algorithm, const Hardware& hardware, const std::string& module,
                          const Edits& edits);

api::Run RunQuick(const rtlgen::Design& design, const graphs::Graph& graph, const api::Settings& settings = {});

inline const api::Settings kSourceZero{{{"source", "0"}}};

}  // namespace edgemill::test
