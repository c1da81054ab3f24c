#include <fmt/format.h>

#include <algorithm>

#include "api/access.h"

namespace edgemill {
namespace {

graphs::Format ParseFormat(const std::string& name) {
  std::vector<std::string_view> known;
  for (const auto& [spelling, format] : graphs::kFormatNames) {
    if (spelling == name) return format;
    known.push_back(spelling);
  }
  throw UserError(fmt::format("there is no graph format '{}'; choose from {}", name, fmt::join(known, ", ")));
}

graphs::ReadOptions Translate(const GraphOptions& given) {
  if (given.delimiter &&
      std::ranges::none_of(graphs::kDelimiterNames, [&](const auto& known) { return known.second == given.delimiter; }))
    throw UserError(fmt::format(
        "'{}' is not a delimiter; give a space, tab, comma, semicolon or bar, or a colon for two", *given.delimiter));
  graphs::ReadOptions options{.format = ParseFormat(given.format),
                              .undirected = given.undirected,
                              .drop_self_loops = given.drop_self_loops,
                              .drop_duplicates = given.drop_duplicates,
                              .seed = given.seed,
                              .reverse = given.reverse,
                              .directed = given.directed,
                              .bipartite = given.bipartite,
                              .encoding = given.encoding,
                              .member = given.member,
                              .decimal_comma = given.decimal_comma,
                              .delimiter = given.delimiter,
                              .header = given.header,
                              .skip_lines = given.skip_lines,
                              .columns = given.columns,
                              .named_ids = given.named_ids,
                              .edge_file = given.edge_file};
  options.snap_url = given.snap_url.value_or(options.snap_url);
  return options;
}

}  // namespace

GraphData::GraphData(uint32_t vertex_count, const std::vector<Edge>& edges) {
  if (vertex_count == 0) throw UserError("a graph needs at least one vertex");
  std::vector<graphs::Edge> copies;
  copies.reserve(edges.size());
  for (const auto& [source, target, weight] : edges) copies.push_back({source, target, weight});
  const auto workload = std::make_shared<api::Workload>();
  workload->graph = graphs::GraphFromEdges(vertex_count, copies);
  state_ = workload;
}

GraphData GraphData::Load(const std::string& source, const GraphOptions& options) {
  return api::Access::Make<GraphData>(api::ReadWorkload(source, Translate(options)));
}

GraphData api::GraphDataOf(const graphs::ListedGraph& listed, const GraphOptions& options) {
  const graphs::ReadOptions reading = Translate(options);
  return Access::Make<GraphData>(Workload{listed.name, reading, graphs::GraphFromLists(listed, reading)});
}

uint32_t GraphData::VertexCount() const { return state_->graph.out_edges.VertexCount(); }

uint64_t GraphData::EdgeCount() const { return state_->graph.out_edges.EdgeCount(); }

std::vector<GraphData::Edge> GraphData::Edges() const {
  const graphs::Csr& csr = state_->graph.out_edges;
  std::vector<Edge> edges;
  for (uint32_t source = 0; source < csr.VertexCount(); ++source) {
    for (uint32_t edge = csr.offsets[source]; edge < csr.offsets[source + 1]; ++edge)
      edges.push_back({source, csr.neighbors[edge], csr.Weight(edge)});
  }
  return edges;
}

std::string GraphData::Id(uint32_t rank) const {
  if (rank < VertexCount()) return state_->graph.names.Name(rank);
  throw UserError(fmt::format("no vertex has the rank {}; ranks run from 0 to {}", rank, VertexCount() - 1));
}

uint32_t GraphData::Rank(const std::string& id) const {
  if (const auto rank = state_->graph.names.Find(id)) return *rank;
  throw UserError(fmt::format("no vertex has the id '{}'; ids run from {} to {}", id, Id(0), Id(VertexCount() - 1)));
}

}  // namespace edgemill
