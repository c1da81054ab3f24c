#pragma once

#include <functional>

#include "api/values/bindings.h"
#include "dsl/record.h"
#include "graphs/graph.h"
#include "reference/interpreter.h"

namespace edgemill::test {

// Weights are 1 to 7. Vertex 1 is the target of about a third of the edges.
graphs::Graph RandomGraph(uint32_t vertices, uint32_t edges, uint64_t seed = 1);

ir::Program RecordOnGraph(const std::function<void(Program&, Graph&)>& describe);

// A vertex loop, and an edge loop whose body is given the neighbour.
void EachVertex(const VertexRange& vertices, const std::function<void(Vertex)>& body,
                dsl::Place place = dsl::Place::current());
void EachNeighbor(const Vertex& vertex, const std::function<void(Vertex)>& body, EdgeSet edges = InEdges);

template <typename T>
T SumOverNeighbors(const Vertex& vertex, const std::function<T(Vertex)>& term, EdgeSet edges = InEdges) {
  auto sum = SumOf<T>();
  const auto add = [&](Vertex neighbor) { Reduce(term(neighbor), sum); };
  EachNeighbor(vertex, add, edges);
  return sum;
}

reference::Reference RunReference(const ir::Program& program, const graphs::Graph& graph,
                                  const api::Settings& settings = {}, const reference::InterpretOptions& options = {});

// Outputs, iterations and the unconverged loop, bit for bit.
bool SameResults(const ir::Results& a, const ir::Results& b);

}  // namespace edgemill::test
