#include "graphs/formats/declared_graph.h"

#include "graphs/formats/fields.h"
#include "graphs/id_table.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {

DeclaredGraph::DeclaredGraph(const Position& at, const ReadOptions& options)
    : at_(at),
      options_(options),
      attributes_(at, options),
      edges_(at.File(), options.memory_bytes),
      without_direction_(at.File(), options.memory_bytes) {
  RequireColumnsKeepEnds(at.File(), options);
}

uint32_t DeclaredGraph::IndexOf(std::string_view id) {
  const auto [entry, is_new] = indices_.try_emplace(std::string(id), ids_.Size());
  if (!is_new) return entry->second;
  IdKey().SetId(id, at_);
  ids_.Add(id);
  vertices_.push_back({.first_line = at_.Number()});
  constexpr uint64_t kBookkeepingBytes = 128;
  vertex_bytes_ += kBookkeepingBytes + 2 * id.size();
  if (vertex_bytes_ > options_.memory_bytes || ids_.Size() > kMaxVertices)
    RequireRoom(at_.Place(), {.vertices = ids_.Size(), .other_bytes = vertex_bytes_}, options_.memory_bytes);
  return entry->second;
}

void DeclaredGraph::AddVertex(std::string_view id, std::string_view label) {
  Vertex& vertex = vertices_[IndexOf(id)];
  if (vertex.declared) at_.Fail("the vertex {} is declared twice; give each vertex an id of its own", Quote(id));
  if (!label.empty()) IdKey().SetId(label, at_);
  vertex.declared = true;
  vertex.label = label;
  vertex_bytes_ += label.size();
}

void DeclaredGraph::AddEdge(std::string_view source, std::string_view target, std::optional<Direction> direction) {
  const Edge edge{IndexOf(source), IndexOf(target), attributes_.TakeWeight()};
  if (!direction) {
    without_direction_.Add(edge.source, edge.target, edge.weight);
  } else if (direction == Direction::kDirected) {
    edges_.Add(edge.source, edge.target, edge.weight);
    any_directed_ = true;
  } else {
    edges_.AddBothWays(edge.source, edge.target, edge.weight);
    any_undirected_ = true;
  }
}

Graph DeclaredGraph::Finish(std::string_view format, Direction direction) && {
  indices_ = {};
  TextList labels;
  for (uint32_t i = 0; i < ids_.Size(); ++i) {
    if (!vertices_[i].declared) {
      RefuseAt(at_.Place(vertices_[i].first_line),
               "an edge touches the vertex {}, which the file does not declare; correct the id, or declare it",
               Quote(ids_[i]));
    }
    if (!vertices_[i].label.empty()) labels.Add(vertices_[i].label);
  }
  if (edges_.Size() == 0 || without_direction_.Size() != 0)
    (direction == Direction::kDirected ? any_directed_ : any_undirected_) = true;
  edges_.AddAll(std::move(without_direction_), direction == Direction::kUndirected);
  std::optional<Graph> graph = labels.Size() == ids_.Size() ? Named(edges_, labels, at_) : std::nullopt;
  const std::string_view naming = DescribeLabels(labels.Size() != 0, graph.has_value());
  if (!graph) graph = Named(edges_, ids_, at_);
  graph->reading = fmt::format("{}, {}{}", format, DescribeDirections(any_directed_, any_undirected_), naming);
  graph->undirected = any_undirected_ && !any_directed_;
  attributes_.Finish(*graph);
  return std::move(*graph);
}

std::string_view DescribeLabels(bool any, bool used) {
  return !any ? "" : used ? "; ids from the labels" : "; labels ignored, since some are missing or alike";
}

std::string_view DescribeDirections(bool any_directed, bool any_undirected) {
  return !any_undirected ? "directed"
         : any_directed  ? "directed, with its undirected edges mirrored"
                         : "undirected, so edges mirrored";
}

}  // namespace edgemill::graphs
