#pragma once

#include <nlohmann/json_fwd.hpp>

#include "graphs/options.h"

namespace edgemill::graphs {

// Every option that can change the graph, under its flag's name; null where it was left to the reader.
nlohmann::ordered_json ToJson(const ReadOptions& options);

}  // namespace edgemill::graphs
