// Vertex and edge loops, and six of the seven operations of a pull-model algorithm. Reduce is in reductions.h.
#pragma once

#include "edgemill/dsl/declarations.h"
#include "edgemill/ir/mode.h"

namespace edgemill {

namespace dsl {

// A directive's number, if it is given. A Mode would convert to one too, so it is refused.
struct Amount : std::optional<int> {
  Amount() = default;
  template <std::convertible_to<std::optional<int>> Number>
  constexpr Amount(Number number) : optional(number) {
    static_assert(
        !std::same_as<Number, ir::Mode>,
        "parallelism, width and buffer_depth take a number, not Off, On or Auto; leave it out for the default");
  }
};

}  // namespace dsl

// Hardware choices for one operation, as in GetEdge(j, {.parallelism = 32}). They never change a result.
struct Directives {
  dsl::Amount parallelism = {};
  dsl::Amount width = {};
  dsl::Amount buffer_depth = {};

  // A traversal's savings. Each takes a Mode, or false for Off and true for On.
  std::optional<int> in_place = {};
  std::optional<int> skip_blocks = {};
  std::optional<int> push = {};
  std::optional<int> skip_settled = {};
};

struct VertexRange {
  enum class Fusion : uint8_t { kAutomatic, kFuse, kNoFuse };

  std::vector<UInt<32>> ends;  // The first rank and the end, unless it is every vertex.
  Fusion fusion = Fusion::kAutomatic;
  bool independent = false;
  std::function<Bool(const Vertex&)> condition;  // If there is one, only the vertices that meet it are swept.
};
struct VertexIndex {};
struct EdgeRange {
  EdgeSet edges;
};
struct EdgeIndex {};

struct CommonRange {
  std::optional<EdgeSet> theirs;
};
// A neighbour of both ends of an edge, with the edges that make it so.
struct CommonNeighbor {
  Vertex vertex;
  CommonEdge from_vertex{false};
  CommonEdge from_neighbor{true};
};

namespace dsl {

// A scalar that is no Bool passes, so that it is refused as it would be in an If, with its type and a remedy.
template <typename Function>
concept VertexCondition = OperandLike<std::remove_cvref_t<std::invoke_result_t<Function&, const Vertex&>>>;

void NoteProcess(const Directives& directives, Place place);
void RecordUpdate(const Values& targets, const Values& values, const Directives& directives, Place place);
void RecordEdgeUpdate(const Values& targets, const Values& values, Place place);

}  // namespace dsl

// Every vertex. The compiler skips one only where it proves that nothing changes.
inline VertexRange ActiveVertex(const Graph&) { return {}; }
// The vertices whose ranks are at least `first` and below `end`.
VertexRange ActiveVertex(const Graph&, const dsl::Operand& first, const dsl::Operand& end);

// The vertices for which a function of the Vertex gives true when the vertex loop begins.
template <typename Condition>
VertexRange ActiveVertex(const Graph&, Condition condition, dsl::Place place = dsl::Place::current()) {
  static_assert(
      dsl::VertexCondition<Condition>,
      "the condition of ActiveVertex is a Bool property, or a function that takes a Vertex and returns a Bool; "
      "write [&](Vertex v) { return ...; }");
  VertexRange vertices;
  if constexpr (dsl::VertexCondition<Condition>) {
    vertices.condition = [condition, place](const Vertex& v) mutable { return Bool(condition(v), place); };
  }
  return vertices;
}

// The vertices at which a Bool property is true when the vertex loop begins.
template <dsl::ScalarType T>
VertexRange ActiveVertex(const Graph& graph, Property<T> flag, dsl::Place place = dsl::Place::current()) {
  const auto is_set = [flag, place](const Vertex& v) { return flag[dsl::Operand(v, place)]; };
  return ActiveVertex(graph, is_set, place);
}

// Each marks a vertex loop, as in Foreach(Fuse(ActiveVertex(graph)), ...), and never changes a result.
// Joins it with the vertex loops before and after it wherever that is legal, whether or not it seems to pay.
VertexRange Fuse(VertexRange vertices, dsl::Place place = dsl::Place::current());
// Keeps it a sweep of its own.
VertexRange NoFuse(VertexRange vertices, dsl::Place place = dsl::Place::current());
// Marks it free of dependences. Without Fuse, it joins only loops that are marked so too.
VertexRange Independent(VertexRange vertices);

void Foreach(VertexRange vertices, const std::function<void(VertexIndex)>& body,
             dsl::Place place = dsl::Place::current());
void Foreach(EdgeRange range, const std::function<void(EdgeIndex)>& body, dsl::Place place = dsl::Place::current());
void Foreach(CommonRange range, const std::function<void(CommonNeighbor)>& body,
             dsl::Place place = dsl::Place::current());

Vertex GetVertex(VertexIndex i, const Directives& directives = {}, dsl::Place place = dsl::Place::current());

// The vertex's in-edges, unless another set is named.
EdgeRange GetOffset(const dsl::Operand& vertex, const Directives& directives = {});
EdgeRange GetOffset(const dsl::Operand& vertex, EdgeSet edges, const Directives& directives = {});

Edge GetEdge(EdgeIndex j, const Directives& directives = {}, dsl::Place place = dsl::Place::current());

// The edge's other end.
Vertex GetNeighbor(Edge edge, const Directives& directives = {}, dsl::Place place = dsl::Place::current());

// The other vertices that are neighbours of both ends, each once. The neighbour's are those at the end of its edges
// `theirs`, which by default go the same way as the edge loop.
inline CommonRange CommonNeighbors(Edge, std::optional<EdgeSet> theirs = {}) { return {theirs}; }

// Whether an earlier edge of this vertex's loop has the same neighbour.
Bool IsRepeat(Edge edge, dsl::Place place = dsl::Place::current());

// Returns function(vertex, edge, neighbor): what the edge contributes.
template <typename Function>
auto Process(const Vertex& vertex, Edge edge, const Vertex& neighbor, Function function,
             const Directives& directives = {}, dsl::Place place = dsl::Place::current()) {
  dsl::NoteProcess(directives, place);
  return function(vertex, edge, neighbor);
}

// Sets property[v], or one field of it, when the vertex loop ends.
template <typename T>
void UpdateVertex(const T& target, const dsl::Plain<T>& value, const Directives& directives = {},
                  dsl::Place place = dsl::Place::current()) {
  dsl::RecordUpdate(dsl::Flatten<dsl::Plain<T>>(target), dsl::Flatten(value), directives, place);
}

// Sets property[e], or one field of it, when the vertex loop ends.
template <typename T>
void UpdateEdge(const T& target, const dsl::Plain<T>& value, dsl::Place place = dsl::Place::current()) {
  dsl::RecordEdgeUpdate(dsl::Flatten<dsl::Plain<T>>(target), dsl::Flatten(value), place);
}

}  // namespace edgemill
