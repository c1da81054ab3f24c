// LDBC Graphalytics: a .v file of vertices, a .e file of edges and perhaps a .properties file.
#include <fmt/format.h>

#include <algorithm>

#include "graphs/formats/edge_attributes.h"
#include "graphs/formats/fields.h"
#include "graphs/formats/readers.h"
#include "graphs/formats/usual_row.h"
#include "graphs/id_edges.h"
#include "graphs/text/cells.h"
#include "graphs/text/headings.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

struct Properties {
  bool directed = true;
  std::optional<uint64_t> vertices;
  std::optional<uint64_t> edges;
  std::vector<std::string> edge_properties;
  std::string weight_property;  // The one that the benchmark's shortest paths use.
};

struct WeightChoice {
  std::optional<size_t> index;  // Among an edge's properties.
  std::optional<WeightDoubt> doubt;
};

std::vector<std::string> ListedNames(std::string_view list) {
  CellSplitter names({.delimiter = ','});
  names.Split(list);
  return {names.Filled().begin(), names.Filled().end()};
}

Properties ReadProperties(LineReader& lines, const ReadOptions& options) {
  Properties properties;
  while (NextContent(lines, "#!")) {
    const size_t sign = lines.Line().find_first_of("=:");
    if (sign == std::string_view::npos) continue;
    const std::string_view key = Trim(lines.Line().substr(0, sign));
    const std::string value = Lowercase(Trim(lines.Line().substr(sign + 1)));
    if (key.ends_with(".meta.vertices")) properties.vertices = ParseCount(value, "the number of vertices", lines);
    if (key.ends_with(".meta.edges")) properties.edges = ParseCount(value, "the number of edges", lines);
    if (key.ends_with(".directed")) {
      if (value != "true" && value != "false") lines.Fail("expected true or false, found {}", Quote(value));
      properties.directed = value == "true";
    }
    if (key.ends_with(".edge-properties.names")) properties.edge_properties = ListedNames(value);
    if (key.ends_with(".sssp.weight-property")) properties.weight_property = value;
  }
  RequireRoom(lines.File(), {properties.vertices.value_or(0), properties.edges.value_or(0)}, options.memory_bytes);
  return properties;
}

WeightChoice GivenWeight(Headings names, const std::string& edge_file, const ReadOptions& options) {
  RequireColumnsKeepEnds(edge_file, options);
  if (options.columns.size() == 2) return {};
  const std::string& wanted = options.columns[2];
  if (const std::optional<size_t> index = FindColumn(names, wanted)) return {index};
  const uint32_t column = ParseSmallNumber(wanted).value_or(0);
  if (column < 3)
    RefuseAt(edge_file, "no .properties file gives the edges a property {}; correct --columns", Quote(wanted));
  return {column - 3};
}

WeightChoice ListedWeight(const Properties& properties, const std::string& edge_file) {
  const Headings names = properties.edge_properties;
  if (names.empty()) return {0};
  const auto may_weigh = [](const std::string& name) { return RankAs(Role::kWeight, name).has_value(); };
  if (!properties.weight_property.empty()) {
    if (const std::optional<size_t> index = FindColumn(names, properties.weight_property)) return {index};
  } else if (const std::optional<size_t> best = FindColumn(names, Role::kWeight)) {
    if (RankAs(Role::kWeight, names[*best]) == 0 || std::ranges::count_if(names, may_weigh) == 1) return {best};
  }
  const std::string cause = fmt::format(
      "the .properties file does not make plain which of {} is the weight; pass --columns 1,2,NAME to choose, or {}",
      Quote(fmt::to_string(fmt::join(names, ", "))), kNoWeights);
  return {.doubt = WeightDoubt{edge_file, cause}};
}

IdTable ReadVertices(LineReader& lines) {
  IdTable ids;
  while (NextContent(lines, "#")) {
    std::string_view rest = lines.Line();
    const std::string_view id = TakeWord(rest);
    if (!IsInteger(id)) lines.Fail("expected an integer vertex id, found {}", Quote(id));
    ids.Declare(id, lines);
  }
  return ids;
}

// Returns the number of rows.
uint64_t ReadEdges(LineReader& lines, std::optional<size_t> weight_index, const ReadOptions& options, IdEdges& edges) {
  uint64_t rows = 0;
  bool weighted = options.columns.size() == 3;
  const bool may_be_usual = weight_index.value_or(0) == 0 && !options.decimal_comma;
  for (; NextContent(lines, "#"); ++rows) {
    if (NumberEdge edge; may_be_usual && UsualRow::Parse(lines.Line(), lines, ' ', weighted, edge)) {
      edges.Add(edge);
      continue;
    }
    std::string_view rest = lines.Line();
    const std::string_view source = TakeWord(rest);
    const std::string_view target = TakeWord(rest);
    if (!IsInteger(source) || !IsInteger(target)) lines.Fail("expected two integer ids, found {}", Quote(lines.Line()));
    if (weight_index) {
      if (rows == 0 && !Trim(rest).empty()) weighted = true;
      if (!weighted) RequireLineEnd(rest, lines);
      for (size_t i = 0; i < *weight_index && !rest.empty(); ++i) TakeWord(rest);
    }
    edges.Add(source, target, weighted ? ParseWeight(TakeWord(rest), lines, options) : 1);
  }
  return rows;
}

}  // namespace

Graph ReadGraphalytics(GraphalyticsFiles files, const ReadOptions& options) {
  const std::string& vertex_file = files.vertices.File();
  const std::string& edge_file = files.edges.File();
  const Properties properties = files.properties ? ReadProperties(*files.properties, options) : Properties();
  const WeightChoice weight = options.columns.empty() ? ListedWeight(properties, edge_file)
                                                      : GivenWeight(properties.edge_properties, edge_file, options);
  IdTable ids = ReadVertices(files.vertices);
  EdgeBuffer none(vertex_file);
  if (!options.named_ids) ids.MakeFloatsIntegers(none, files.vertices);
  const VertexNames listed = IdTable(ids).Finish(std::move(none)).names;
  if (properties.vertices) RequirePromised(listed.Count(), *properties.vertices, "vertices", files.vertices);

  IdEdges edges(files.edges, options, !properties.directed, std::move(ids));
  const uint64_t rows = ReadEdges(files.edges, weight.index, options, edges);
  if (properties.edges) RequirePromised(rows, *properties.edges, "edges", files.edges);
  Graph graph = std::move(edges).Finish();
  if (graph.names.Count() != listed.Count()) {
    VertexRank stranger = 0;
    while (stranger < listed.Count() && listed.Name(stranger) == graph.names.Name(stranger)) ++stranger;
    RefuseAt(edge_file, "an edge touches vertex {}, which {} does not list; add it there, or pass --format edges",
             graph.names.Name(stranger), vertex_file);
  }
  RefuseTwoSpellings(graph.names, vertex_file, options);
  graph.undirected = !properties.directed;
  graph.weight_doubt = weight.doubt;
  graph.reading = fmt::format("Graphalytics .v and .e files; {}, {}", properties.directed ? "directed" : "undirected",
                              files.properties ? "by the .properties file" : "since there is no .properties file");
  return graph;
}

}  // namespace edgemill::graphs
