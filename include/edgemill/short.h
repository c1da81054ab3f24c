// A short form of the language, in which a sweep is a function of the vertex and a reduction is one expression. It only
// calls the primitives, and so gives the IR that they would: see docs/language.md.
#pragma once

#include "edgemill/dsl.h"

namespace edgemill {
namespace dsl {

template <typename Function, typename... Edges>
auto CallWithNeighbor(Function& function, const Vertex& vertex, Edges... edge) {
  if constexpr (std::invocable<Function&, const Vertex&, Edges...>) {
    return function(vertex, edge...);
  } else {
    static_assert(std::invocable<Function&, const Vertex&>, "the function must take a Vertex, or a Vertex and an Edge");
    return function(vertex);
  }
}

}  // namespace dsl

// A vertex's neighbours, once for each edge.
inline EdgeRange InNeighbors(const dsl::Operand& vertex) { return GetOffset(vertex, InEdges); }
inline EdgeRange OutNeighbors(const dsl::Operand& vertex) { return GetOffset(vertex, OutEdges); }
inline EdgeRange AllNeighbors(const dsl::Operand& vertex) { return GetOffset(vertex, AllEdges); }

// Calls the function with each vertex of a Graph or of an ActiveVertex, in one sweep.
template <typename Function>
void Each(const VertexRange& vertices, Function function, dsl::Place place = dsl::Place::current()) {
  Foreach(
      vertices, [&](VertexIndex i) { function(GetVertex(i, {}, place)); }, place);
}

template <typename Function>
void Each(const Graph& graph, Function function, dsl::Place place = dsl::Place::current()) {
  Each(ActiveVertex(graph), function, place);
}

// Calls it with each neighbour, and with the Edge too if it takes one.
template <typename Function>
void Each(EdgeRange edges, Function function, dsl::Place place = dsl::Place::current()) {
  const auto visit = [&](EdgeIndex j) {
    const Edge edge = GetEdge(j, {}, place);
    dsl::CallWithNeighbor(function, GetNeighbor(edge, {}, place), edge);
  };
  Foreach(edges, visit, place);
}

// The reduction of what the function gives for each, as in Over(InNeighbors(v), OrOf<Bool>(), function).
template <typename Range, typename T, typename Function>
T Over(const Range& range, Reduction<T>&& reduction, Function function, dsl::Place place = dsl::Place::current()) {
  const auto add = [&](const Vertex& vertex, auto... edge) {
    Reduce(dsl::Convert<T>(dsl::CallWithNeighbor(function, vertex, edge...), place), reduction, {}, place);
  };
  Each(range, add, place);
  return static_cast<const T&>(reduction);  // A conversion would cite this line as the user's.
}

// Each has the type of what the function gives.
#define EDGEMILL_OVER(name, reduction)                                                             \
  template <typename Range, typename Function>                                                     \
  auto name(const Range& range, Function function, dsl::Place place = dsl::Place::current()) {     \
    using Term = std::remove_cvref_t<decltype(dsl::CallWithNeighbor(function, Vertex(), Edge()))>; \
    static_assert(dsl::ScalarType<Term> || dsl::RecordType<Term> || dsl::VectorType<Term>,         \
                  "the function must return a value of a known type; write UInt<32>(1), not 1");   \
    return Over(range, reduction<dsl::Plain<Term>>(place), function, place);                       \
  }

EDGEMILL_OVER(SumOver, SumOf)
EDGEMILL_OVER(MinOver, MinOf)
EDGEMILL_OVER(MaxOver, MaxOf)

#undef EDGEMILL_OVER

}  // namespace edgemill
