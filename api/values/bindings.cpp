#include "api/values/bindings.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/values/matrix_csv.h"
#include "api/values/parameters.h"
#include "api/values/user_value.h"
#include "api/values/values_csv.h"
#include "reference/weights.h"
#include "support/refuse.h"

namespace edgemill::api {
namespace {

void CheckGraph(const ir::Program& program, const graphs::Graph& graph) {
  if (program.weight && graph.weight_doubt)
    RefuseAt(graph.weight_doubt->place, "{} reads weights, and {}", program.name, graph.weight_doubt->cause);
  reference::CheckWeights(program, graph);
  if (!program.requires_undirected) return;
  if (const std::optional<graphs::Edge> edge = graphs::FindOneWayEdge(graph.out_edges)) {
    throw UserError(fmt::format(
        "{} ({}) needs an undirected graph, but the edge from {} to {} has no reverse; give --undirected, and "
        "--drop-duplicates if repeated edges should count once",
        program.name, ToString(*program.requires_undirected), graph.names.Name(edge->source),
        graph.names.Name(edge->target)));
  }
}

void CountListed(const ir::Property& property, const std::vector<ir::Bits>& set, const graphs::Graph& graph,
                 std::vector<ir::Bits>& counts) {
  for (const ir::Bits vertex : set) {
    if (++counts.at(vertex) <= ir::Largest(property.type)) continue;
    throw UserError(fmt::format("--set {}: vertex {} is listed more than {} times; list it less often", property.name,
                                FormatUserValue(ir::kVertex, vertex, graph), ir::Largest(property.type)));
  }
}

// How a list of values is laid out, in the words of its errors.
struct Listing {
  std::string_view items;
  std::string_view order;
  std::string_view place;
};

constexpr Listing kByVertex{"vertices", "give one for each, by rank", "rank"};
constexpr Listing kByElement{"elements", "give all of one vertex's after another's, by rank", "position"};
constexpr Listing kByEntry{"entries", "give them row by row", "position"};

std::vector<ir::Bits> ParseAll(const std::string& name, ir::Type type, const std::vector<std::string>& texts,
                               size_t wanted, const Listing& listing, const graphs::Graph& graph) {
  if (texts.size() != wanted) {
    throw UserError(
        fmt::format("input {}: {} values for {} {}; {}", name, texts.size(), wanted, listing.items, listing.order));
  }
  std::vector<ir::Bits> values;
  for (const std::string& text : texts) {
    const std::optional<ir::Bits> value = ParseUserValue(type, text, graph);
    if (!value) {
      throw UserError(fmt::format("input {}, at {} {}: {}", name, listing.place, values.size(),
                                  DescribeBadValue(type, text, graph)));
    }
    values.push_back(*value);
  }
  return values;
}

// A Vector is given vertex by vertex, and held element by element.
std::vector<ir::Bits> ParseColumn(const ir::Property& property, const std::vector<std::string>& texts,
                                  const graphs::Graph& graph) {
  const size_t vertices = graph.out_edges.VertexCount(), elements = property.elements;
  if (elements == 0) return ParseAll(property.name, property.type, texts, vertices, kByVertex, graph);
  const std::vector<ir::Bits> rows =
      ParseAll(property.name, property.type, texts, vertices * elements, kByElement, graph);
  std::vector<ir::Bits> columns(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) columns[i % elements * vertices + i / elements] = rows[i];
  return columns;
}

void BindMatrices(const ir::Program& program, const graphs::Graph& graph, const Settings& settings,
                  ir::Inputs& inputs) {
  for (const ir::Matrix& matrix : program.matrices) {
    std::vector<ir::Bits>& entries = inputs.matrices.emplace_back(matrix.default_values);
    for (const auto& [name, path] : settings.input_files) {
      if (name == matrix.name) entries = ReadMatrix(path, matrix, settings.input_decimal);
    }
    for (const auto& [name, texts] : settings.input_values) {
      if (name == matrix.name)
        entries = ParseAll(name, matrix.type, texts, size_t{matrix.rows} * matrix.columns, kByEntry, graph);
    }
    if (!entries.empty()) continue;
    throw UserError(fmt::format("{} ({}) has no default; give its {} rows of {} numbers with --input {}=FILE",
                                matrix.name, ToString(matrix.where), matrix.rows, matrix.columns, matrix.name));
  }
}

void BindColumns(const ir::Program& program, const graphs::Graph& graph, const Settings& settings, ir::Inputs& inputs) {
  std::vector<std::string> known;
  for (ir::PropertyId id = 0; id < program.properties.size(); ++id) {
    const ir::Property& property = program.properties[id];
    if (property.source != ir::Property::Source::kInput) continue;
    inputs.columns[id].assign(size_t{graph.out_edges.VertexCount()} * std::max(property.elements, 1U),
                              program.expressions[property.initial].index);
    if (property.listed_by) {
      CountListed(property, inputs.parameters[*property.listed_by], graph, inputs.columns[id]);
    } else {
      known.push_back(property.name);
    }
  }
  for (const ir::Matrix& matrix : program.matrices) known.push_back(matrix.name);
  for (const auto& [name, path] : settings.input_files) {
    if (HasMatrix(program, name)) continue;
    InputColumns fields;
    for (const auto& [id, column] : inputs.columns) {
      if (IsFedBy(program.properties[id], name)) fields[id] = column;
    }
    if (fields.empty()) RefuseName("--input", "input", name, program, known);
    for (auto& [id, column] : ReadValues(path, program, graph, std::move(fields), settings.input_decimal))
      inputs.columns[id] = std::move(column);
  }
  for (const auto& [name, texts] : settings.input_values) {
    if (HasMatrix(program, name)) continue;
    if (std::ranges::count(known, name) == 0) RefuseName("input", "input", name, program, known);
    const auto property = std::ranges::find(program.properties, name, &ir::Property::name);
    inputs.columns[static_cast<ir::PropertyId>(property - program.properties.begin())] =
        ParseColumn(*property, texts, graph);
  }
}

}  // namespace

bool HasMatrix(const ir::Program& program, const std::string& name) {
  return std::ranges::count(program.matrices, name, &ir::Matrix::name) != 0;
}

bool IsFedBy(const ir::Property& property, const std::string& input) {
  return property.source == ir::Property::Source::kInput && !property.listed_by &&
         (property.name == input || property.name.starts_with(input + "."));
}

ir::Inputs Bind(const ir::Program& program, const graphs::Graph& graph, const Settings& settings) {
  ir::Inputs inputs;
  inputs.max_iterations = settings.max_iterations.value_or(std::min(graph.out_edges.VertexCount(), UINT32_MAX - 1) + 1);
  if (inputs.max_iterations == 0)
    throw UserError("--max-iterations 0: a loop makes at least one iteration; give 1 or more");
  BindParameters(program, graph, settings, inputs);
  BindColumns(program, graph, settings, inputs);
  BindMatrices(program, graph, settings, inputs);
  CheckGraph(program, graph);
  return inputs;
}

}  // namespace edgemill::api
