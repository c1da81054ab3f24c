#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/values/decimal_marks.h"
#include "graphs/graph.h"
#include "ir/execution.h"

namespace edgemill::api {

// What a user says about one run. If a name is repeated, its last value counts.
struct Settings {
  std::vector<std::pair<std::string, std::string>> parameters;   // --set NAME=VALUE
  std::vector<std::pair<std::string, std::string>> input_files;  // --input NAME=FILE
  std::optional<uint32_t> max_iterations;
  // For an input's field, each vertex's value as text, by rank. These override files.
  std::vector<std::pair<std::string, std::vector<std::string>>> input_values;
  // For a parameter, its value or a list's entries.
  std::vector<std::pair<std::string, std::vector<std::string>>> parameter_values;
  uint64_t seed = 1;  // Of a sample of vertices.
  std::optional<DecimalMark> input_decimal;
};

// Whether --input with this name gives the property its values: it is that input, or one of its fields.
bool IsFedBy(const ir::Property& property, const std::string& input);

bool HasMatrix(const ir::Program& program, const std::string& name);

// Fills in the program's defaults. Anything that it cannot take, in the graph too, is a UserError.
ir::Inputs Bind(const ir::Program& program, const graphs::Graph& graph, const Settings& settings);

}  // namespace edgemill::api
