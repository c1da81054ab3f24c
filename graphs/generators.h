#pragma once

#include <optional>
#include <string_view>

#include "graphs/graph.h"
#include "graphs/limits.h"
#include "graphs/options.h"

namespace edgemill::graphs {

// The graph that kron:SCALE, uniform:SCALE or grid:SIDE describes; nothing if `description` names no generator.
// A seed gives the same graph on every platform and in every release.
std::optional<Graph> Generate(std::string_view description, const ReadOptions& options);

// Its size, at once.
std::optional<GraphSize> GeneratedSize(std::string_view description);

}  // namespace edgemill::graphs
