#pragma once

#include "dsl/record.h"

namespace edgemill::test {

using Count = UInt<32>;

// What most test programs start from, with shorthands for the two loops.
struct Sketch {
  explicit Sketch(Program& described)
      : program(described),
        graph(ReadGraph(program)),
        x(graph.Property<Count>("x", [](Vertex v) { return Cast<Count>(v); })) {}

  Program& program;
  Graph graph;
  Property<Count> x;

  void Vertices(const std::function<void(Vertex)>& body, dsl::Place place = dsl::Place::current()) const {
    Foreach(
        ActiveVertex(graph), [&](VertexIndex i) { body(GetVertex(i)); }, place);
  }
};

inline void Neighbors(Vertex v, const std::function<void(Vertex)>& body, EdgeSet edges = InEdges,
                      dsl::Place place = dsl::Place::current()) {
  Foreach(
      GetOffset(v, edges), [&](EdgeIndex j) { body(GetNeighbor(GetEdge(j))); }, place);
}

inline ir::Program RecordSketch(const std::function<void(Sketch&)>& describe) {
  return dsl::Record("sketch", [&](Program& program) {
    Sketch sketch{program};
    describe(sketch);
  });
}

struct Entry {
  Count key;
  VertexId owner;

  void Fields(FieldList& field) {
    field("key", key);
    field("owner", owner);
  }
};

inline Entry Lowest(const Entry& a, const Entry& b) {
  return Select(a.key < b.key || (a.key == b.key && a.owner < b.owner), a, b);
}

}  // namespace edgemill::test
