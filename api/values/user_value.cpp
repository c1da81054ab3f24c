#include "api/values/user_value.h"

#include <fmt/core.h>

#include "graphs/text/numbers.h"
#include "ir/value_text.h"

namespace edgemill::api {
namespace {

std::string Expectation(ir::Type type) {
  if (type == ir::kBool) return "a Bool; write 0, 1, true or false";
  if (IsFloat(type)) {
    return fmt::format(
        "a {}; write a number such as 0.85 or 1e-6, of at most {:.2g} and, unless it is 0, at least {:.1g}",
        ToString(type), ToDouble(type, Largest(type) - 1), ToDouble(type, 1));
  }
  const bool is_fixed = type.kind == ir::Kind::kFixed;
  return fmt::format("a value of {}; write a {}number from {} to {}{}", ToString(type), is_fixed ? "" : "whole ",
                     FormatValue(type, Smallest(type)), FormatValue(type, Largest(type)),
                     is_fixed ? fmt::format(" that is 0 or at least {} from it", FormatValue(type, 1)) : "");
}

}  // namespace

std::string FormatUserValue(ir::Type type, ir::Bits bits, const graphs::Graph& graph) {
  if (type != ir::kVertex) return FormatValue(type, bits);
  return bits < graph.out_edges.VertexCount() ? graph.names.Name(static_cast<graphs::VertexRank>(bits)) : "";
}

std::optional<ir::Bits> ParseUserValue(ir::Type type, std::string_view text, const graphs::Graph& graph) {
  if (type != ir::kVertex || text.empty()) return ParseValue(type, text);
  if (const auto vertex = graph.names.Find(text)) return *vertex;
  // pandas and NumPy write ids as floats.
  if (text.find('.') == std::string_view::npos || graphs::MayBeRounded(text)) return std::nullopt;
  const std::string plain = graphs::PlainNumber(text).value_or("");
  return graphs::IsInteger(plain) ? graph.names.Find(plain) : std::nullopt;
}

std::string DescribeBadValue(ir::Type type, std::string_view text, const graphs::Graph& graph) {
  if (type != ir::kVertex) return DescribeBadNumber(type, text);
  return fmt::format("'{}' is not a vertex of the graph; use {}one of its file's ids, which run from {} to {}", text,
                     graph.names.LeftCount() ? "a side and " : "", graph.names.Name(0),
                     graph.names.Name(graph.out_edges.VertexCount() - 1));
}

std::string DescribeBadNumber(ir::Type type, std::string_view text) {
  return fmt::format("'{}' is not {}", text, Expectation(type));
}

std::string Output::Text(ir::Bits bits, const graphs::Graph& graph) const {
  return IsUnreached(bits) ? "inf" : FormatUserValue(type, bits, graph);
}

std::vector<Output> PropertyOutputs(const ir::Program& program, const ir::Results& results) {
  std::vector<Output> outputs;
  for (const auto& [id, values] : results.properties) {
    const ir::Property& property = program.properties.at(id);
    if (property.IsOnChip()) outputs.push_back({property.name, property.type, property.is_distance, values});
    for (size_t element = 0, vertices = values.size() / std::max(property.elements, 1U); element < property.elements;
         ++element) {
      outputs.push_back({fmt::format("{}.{}", property.name, element), property.type, false,
                         std::span(values).subspan(element * vertices, vertices)});
    }
  }
  return outputs;
}

std::vector<Output> EdgeOutputs(const ir::Program& program, const ir::Results& results) {
  std::vector<Output> outputs;
  for (const auto& [id, values] : results.properties) {
    const ir::Property& property = program.properties.at(id);
    if (property.edges)
      outputs.push_back({property.name, property.type, false, values, property.edges == ir::Direction::kIn});
  }
  return outputs;
}

std::vector<uint32_t> EdgePositions(const graphs::Graph& graph, bool is_of_in_edges) {
  const graphs::Csr& edges = graph.out_edges;
  std::vector<uint32_t> positions(edges.EdgeCount()),
      next = is_of_in_edges ? graphs::Transpose(edges).offsets : std::vector<uint32_t>();
  for (uint32_t edge = 0; edge < positions.size(); ++edge)
    positions[edge] = is_of_in_edges ? next[edges.neighbors[edge]]++ : edge;
  return positions;
}

std::vector<Output> ScalarOutputs(const ir::Program& program, const ir::Results& results) {
  std::vector<Output> outputs;
  for (const auto& [id, bits] : results.variables) {
    const ir::Variable& variable = program.variables[id];
    if (variable.is_output) outputs.push_back({variable.name, variable.type, false, {&bits, 1}});
  }
  return outputs;
}

}  // namespace edgemill::api
