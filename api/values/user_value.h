#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "edgemill/ir/type.h"
#include "graphs/graph.h"

namespace edgemill::api {

// Values as users see them: as in ir/value_text.h, but a vertex goes by the graph file's id. One that the graph does
// not have prints as empty.
std::string FormatUserValue(ir::Type type, ir::Bits bits, const graphs::Graph& graph);
std::optional<ir::Bits> ParseUserValue(ir::Type type, std::string_view text, const graphs::Graph& graph);

// Why ParseUserValue refused the text, and what it takes.
std::string DescribeBadValue(ir::Type type, std::string_view text, const graphs::Graph& graph);
std::string DescribeBadNumber(ir::Type type, std::string_view text);

}  // namespace edgemill::api
