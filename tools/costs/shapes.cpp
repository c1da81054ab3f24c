#include "tools/costs/shapes.h"

#include <fmt/core.h>

#include "edgemill/short.h"

namespace edgemill::costs {
namespace {

using Word = UInt<32>;
using Byte = UInt<8>;

auto Depths(Program& program, Graph& graph) {
  const Vertex source = program.Source("source");
  return graph.Distance<Word>("depth", [&](Vertex v) { return Select(v == source, 0, Infinity); });
}

void Relax(Graph& graph, const Property<Word>& depth, const std::function<Word(Word)>& step) {
  RepeatUntilStable(depth, [&] {
    Each(graph, [&](Vertex v) {
      UpdateVertex(depth[v], Min(depth[v], MinOver(InNeighbors(v), [&](Vertex u) { return step(depth[u]); })));
    });
  });
}

// Each result is used twice, so a walk that took the term for a tree would never end.
void SharedTerms(Program& program, int operations) {
  Graph graph = ReadGraph(program);
  Relax(graph, Depths(program, graph), [&](Word term) {
    for (int k = 0; k < operations / 2; ++k) term = Max(term, SaturatingAdd(term, 1));
    return term;
  });
}

void SharedConditions(Program& program, int operations) {
  Graph graph = ReadGraph(program);
  auto level = Depths(program, graph);
  RepeatUntilStable(level, [&](Word trip) {
    Each(graph, [&](Vertex v) {
      Bool done = level[v] != Infinity;
      for (int k = 0; k < operations / 3; ++k) done = done || (done || level[v] == k);
      const Bool reached = Over(InNeighbors(v), OrOf<Bool>(), [&](Vertex u) { return level[u] == trip; });
      If(!done && reached, [&] { UpdateVertex(level[v], trip + 1); });
    });
  });
}

void Polynomial(Program& program, int operations) {
  Graph graph = ReadGraph(program);
  auto x = graph.Property<Float32>("x", 0.5);
  Repeat(3, [&] {
    Each(graph, [&](Vertex v) {
      const Float32 least = Min(MinOver(InNeighbors(v), [&](Vertex u) { return x[u]; }), 0.5);
      Float32 value = 0;
      for (int k = 0; k < operations / 2; ++k) value = value * least + 1.0 / (k + 3);
      UpdateVertex(x[v], value);
    });
  });
}

// Half of it could be computed once for each vertex, and the scalars once for the run.
void Hoistable(Program& program, int operations) {
  Graph graph = ReadGraph(program);
  auto x = graph.Property<Word>("x", [](Vertex v) { return InDegree(v); });
  const auto mixed = [&](Word value) {
    for (int k = 0; k < operations / 6; ++k) value = WrappingAdd(value ^ k, value);
    return value;
  };
  Repeat(3, [&](Word trip) {
    Each(graph, [&](Vertex v) {
      UpdateVertex(x[v], MaxOver(InNeighbors(v), [&](Vertex u) { return mixed(mixed(x[u]) ^ x[v]) ^ mixed(trip); }));
    });
  });
}

void Branches(Program& program, int operations) {
  Graph graph = ReadGraph(program);
  auto x = graph.Property<Word>("x", [](Vertex v) { return InDegree(v); });
  Repeat(3, [&] {
    Each(graph, [&](Vertex v) {
      const Word most = MaxOver(InNeighbors(v), [&](Vertex u) { return x[u]; });
      for (int k = 0; k < operations / 3; ++k) If(most == k, [&] { UpdateVertex(x[v], x[v] ^ k); });
    });
  });
}

std::vector<Property<Byte>> Bytes(Graph& graph, int count) {
  std::vector<Property<Byte>> properties;
  properties.reserve(count);
  for (int k = 0; k < count; ++k) {
    properties.push_back(
        graph.Property<Byte>(fmt::format("p{}", k), [&](Vertex v) { return WrappingCast<Byte>(Cast<Word>(v) ^ k); }));
  }
  return properties;
}

void Spread(const Property<Byte>& to, const Property<Byte>& from, const Vertex& v) {
  UpdateVertex(to[v], Max(to[v], MaxOver(InNeighbors(v), [&](Vertex u) { return from[u]; })));
}

void Properties(Program& program, int count) {
  Graph graph = ReadGraph(program);
  const auto properties = Bytes(graph, count);
  RepeatUntilStable(properties.front(), [&] {
    Each(graph, [&](Vertex v) {
      for (const auto& property : properties) Spread(property, property, v);
    });
  });
}

// Each reads at its neighbours what the one before wrote, so none can be fused.
void Sweeps(Program& program, int count) {
  Graph graph = ReadGraph(program);
  const auto properties = Bytes(graph, 2);
  RepeatUntilStable(properties.front(), 3, [&] {
    for (int k = 0; k < count; ++k) Each(graph, [&](Vertex v) { Spread(properties[k % 2], properties[1 - k % 2], v); });
  });
}

void FusedSweeps(Program& program, int count) {
  Graph graph = ReadGraph(program);
  auto x = graph.Property<Word>("x", [](Vertex v) { return InDegree(v); });
  Repeat(3, [&] {
    for (int k = 0; k < count; ++k)
      Each(graph, [&](Vertex v) { UpdateVertex(x[v], WrappingAdd(x[v] ^ k, x[v] >> 1)); });
  });
}

void Loops(Program& program, int count) {
  Graph graph = ReadGraph(program);
  const auto depth = Depths(program, graph);
  for (int k = count; k > 0; --k) Relax(graph, depth, [&](Word term) { return SaturatingAdd(term, k); });
}

void Totals(Program& program, int count) {
  Graph graph = ReadGraph(program);
  for (int k = 0; k < count; ++k) {
    program.Output(fmt::format("degree{}", k),
                   SumOver(graph, [&](Vertex v) { return Select(InDegree(v) == k, Word(1), Word(0)); }));
  }
}

}  // namespace

const std::vector<Shape>& Shapes() {
  static const std::vector<Shape> shapes{{"shared-terms", 80, 19'000, SharedTerms},
                                         {"shared-conditions", 80, 14'000, SharedConditions},
                                         {"polynomial", 20, 13'000, Polynomial},
                                         {"branches", 80, 9000, Branches},
                                         {"properties", 6, 1000, Properties},
                                         {"sweeps", 10, 500, Sweeps},
                                         {"fused-sweeps", 10, 500, FusedSweeps},
                                         {"loops", 4, 250, Loops},
                                         {"totals", 10, 250, Totals},
                                         {"hoistable", 80, 16'000, Hoistable}};
  return shapes;
}

}  // namespace edgemill::costs
