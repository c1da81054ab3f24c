// Every edge lane reads the run-time parameter `step`, so its bits fan out to all of them.
#include <edgemill/dsl.h>

using namespace edgemill;

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto step = program.Parameter<UInt<8>>("step", 3);
  auto mixed = graph.Property<UInt<8>>("mixed", 1);

  Repeat(10, [&] {
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto any = OrOf<UInt<8>>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(mixed[GetNeighbor(GetEdge(j))] ^ step, any); });
      UpdateVertex(mixed[v], any);
    });
  });
}
