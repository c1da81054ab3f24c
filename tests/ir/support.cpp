#include "tests/ir/support.h"

#include <random>

namespace edgemill::test {

graphs::Graph RandomGraph(uint32_t vertices, uint32_t edges, uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](uint32_t end) { return static_cast<uint32_t>(random() % end); };
  std::vector<graphs::Edge> list;
  while (list.size() < edges) list.push_back({below(vertices), below(3) == 0 ? 1 : below(vertices), 1.0 + below(7)});
  return graphs::GraphFromEdges(vertices, list);
}

ir::Program RecordOnGraph(const std::function<void(Program&, Graph&)>& describe) {
  return dsl::Record("test", [&](Program& program) {
    Graph graph = ReadGraph(program);
    describe(program, graph);
  });
}

void EachVertex(const VertexRange& vertices, const std::function<void(Vertex)>& body, dsl::Place place) {
  const auto visit = [&](VertexIndex i) { body(GetVertex(i)); };
  Foreach(vertices, visit, place);
}

void EachNeighbor(const Vertex& vertex, const std::function<void(Vertex)>& body, EdgeSet edges) {
  Foreach(GetOffset(vertex, edges), [&](EdgeIndex j) { body(GetNeighbor(GetEdge(j))); });
}

reference::Reference RunReference(const ir::Program& program, const graphs::Graph& graph, const api::Settings& settings,
                                  const reference::InterpretOptions& options) {
  return reference::Interpret(program, graph, api::Bind(program, graph, settings), options);
}

bool SameResults(const ir::Results& a, const ir::Results& b) {
  return a.properties == b.properties && a.variables == b.variables && a.iterations == b.iterations &&
         a.unconverged_loop == b.unconverged_loop;
}

}  // namespace edgemill::test
