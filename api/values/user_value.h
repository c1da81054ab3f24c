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

// One of a program's results: a value for each vertex or each edge, or a single one.
struct Output {
  std::string name;
  ir::Type type;
  bool is_distance = false;
  std::span<const ir::Bits> values;
  bool is_of_in_edges = false;

  bool IsUnreached(ir::Bits bits) const { return is_distance && bits == Largest(type); }
  std::string Text(ir::Bits bits, const graphs::Graph& graph) const;
};

// They refer to the results. A Vector gives one for each element.
std::vector<Output> PropertyOutputs(const ir::Program& program, const ir::Results& results);
// Each is in the order of its own direction's CSR.
std::vector<Output> EdgeOutputs(const ir::Program& program, const ir::Results& results);
std::vector<Output> ScalarOutputs(const ir::Program& program, const ir::Results& results);

// For each of the graph's edges, by source and then by target: where an output has its value.
std::vector<uint32_t> EdgePositions(const graphs::Graph& graph, bool is_of_in_edges);

}  // namespace edgemill::api
