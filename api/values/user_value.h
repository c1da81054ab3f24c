#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "graphs/graph.h"
#include "ir/execution.h"

namespace edgemill::api {

// Values as users see them: as in ir/value_text.h, but a vertex goes by the graph file's id. One that the graph does
// not have prints as empty.
std::string FormatUserValue(ir::Type type, ir::Bits bits, const graphs::Graph& graph);
std::optional<ir::Bits> ParseUserValue(ir::Type type, std::string_view text, const graphs::Graph& graph);

// Why ParseUserValue refused the text, and what it takes.
std::string DescribeBadValue(ir::Type type, std::string_view text, const graphs::Graph& graph);
std::string DescribeBadNumber(ir::Type type, std::string_view text);

// One of a program's results: a value for each vertex, or a single one.
struct Output {
  std::string_view name;
  ir::Type type;
  bool is_distance = false;
  std::span<const ir::Bits> values;

  bool IsUnreached(ir::Bits bits) const { return is_distance && bits == Largest(type); }
  std::string Text(ir::Bits bits, const graphs::Graph& graph) const;
};

// They refer to the program and the results.
std::vector<Output> PropertyOutputs(const ir::Program& program, const ir::Results& results);
std::vector<Output> ScalarOutputs(const ir::Program& program, const ir::Results& results);

}  // namespace edgemill::api
