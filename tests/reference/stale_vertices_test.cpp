// Leaving out the vertices whose inputs have not changed saves work, and changes nothing else.
#include <doctest/doctest.h>

#include <numeric>
#include <random>

#include "dsl/load_program.h"
#include "ir/value_text.h"
#include "reference/column.h"
#include "tests/common/fixtures.h"
#include "tests/ir/random_program.h"
#include "tests/ir/support.h"

namespace edgemill::test {
namespace {

using reference::kBlockRows;

// Enough blocks that a few are not most, and a last one that is short.
constexpr uint32_t kManyBlocks = 8 * kBlockRows + 77;
constexpr uint32_t kStride = 1021;  // A prime, so that its multiples visit every vertex.

std::vector<graphs::Edge> EdgesAlong(const std::vector<uint32_t>& order) {
  std::vector<graphs::Edge> edges;
  for (size_t i = 1; i < order.size(); ++i) edges.push_back({order[i - 1], order[i]});
  return edges;
}

// From vertex 0, by steps that each land in another block.
graphs::Graph StridingPath(uint32_t vertices) {
  std::vector<uint32_t> order(vertices);
  for (uint32_t i = 0; i < vertices; ++i) order[i] = i * kStride % vertices;
  return graphs::GraphFromEdges(vertices, EdgesAlong(order));
}

std::vector<graphs::Edge> ShuffledPath(uint32_t vertices, std::mt19937_64& random) {
  std::vector<uint32_t> order(vertices);
  std::iota(order.begin(), order.end(), 0);
  for (uint32_t& vertex : order) std::swap(vertex, order[random() % vertices]);
  return EdgesAlong(order);
}

// A change spreads slowly along it. Vertex 700 has more than a block of edges.
graphs::Graph ChordedPath(std::mt19937_64& random) {
  const auto any_vertex = [&] { return static_cast<uint32_t>(random() % kManyBlocks); };
  std::vector<graphs::Edge> edges = ShuffledPath(kManyBlocks, random);
  for (int i = 0; i < 900; ++i) edges.push_back({any_vertex(), i < 200 ? any_vertex() : 700, 1.0 + i % 7});
  return graphs::GraphFromEdges(kManyBlocks, edges);
}

struct BothWays {
  reference::Reference sparing;
  reference::Reference full;
};

BothWays RequireSameBothWays(const ir::Program& program, const graphs::Graph& graph, const ir::Inputs& inputs,
                             reference::Tolerance tolerance = {}) {
  BothWays runs{reference::Interpret(program, graph, inputs, {.tolerance = tolerance}),
                reference::Interpret(program, graph, inputs, {.tolerance = tolerance, .full_sweeps = true})};
  const auto& [sparing, full] = runs;
  REQUIRE(sparing.failure == full.failure);
  REQUIRE(SameResults(sparing.results, full.results));
  REQUIRE(sparing.results.edges_processed == full.results.edges_processed);
  REQUIRE(sparing.results.float_decided_trips == full.results.float_decided_trips);
  REQUIRE(sparing.property_slack == full.property_slack);
  REQUIRE(sparing.variable_slack == full.variable_slack);
  REQUIRE(sparing.has_close_ending == full.has_close_ending);
  return runs;
}

BothWays RequireSameOnPath(const std::function<void(Program&, Graph&)>& describe, reference::Tolerance tolerance = {}) {
  const ir::Program program = RecordOnGraph(describe);
  const graphs::Graph path = StridingPath(kManyBlocks);
  return RequireSameBothWays(program, path, api::Bind(program, path, {}), tolerance);
}

bool SparesHalf(const BothWays& runs) { return 2 * runs.sparing.vertices_evaluated < runs.full.vertices_evaluated; }

void CountEveryLoop(ir::Block& block, ir::NodeId count) {
  for (ir::Statement& statement : block) {
    auto* loop = std::get_if<ir::Loop>(&statement.action);
    if (loop == nullptr) continue;
    loop->count = loop->count.value_or(count);
    CountEveryLoop(loop->body, count);
  }
}

// Runs several times over, outputs everything, and may check some operations for overflow.
ir::Program RepeatedRandomProgram(std::mt19937_64& random) {
  ir::Program program = RandomProgram(random());
  const bool checks = random() % 3 == 0;
  ir::Expressions expressions;
  for (ir::Node node : program.expressions.Nodes()) {
    node.checked = checks && ir::CanOverflow(node.op) && random() % 4 == 0;
    expressions.Append(node);
  }
  program.expressions = expressions;
  for (ir::Property& property : program.properties) property.is_output = true;
  for (ir::Variable& variable : program.variables) variable.is_output = true;
  CountEveryLoop(program.body, program.expressions.Constant(ir::UIntType(32), 2));
  const ir::Loop loop{.counter = static_cast<ir::VariableId>(program.variables.size()),
                      .count = program.expressions.Constant(ir::UIntType(32), 6),
                      .body = program.body};
  program.variables.push_back({.name = "round", .type = ir::UIntType(32)});
  program.body = {{loop}};
  return program;
}

// Lets a vertex have an effect only where `gate` holds.
void Gate(ir::Program& program, ir::Block& block, ir::NodeId gate) {
  ir::Expressions& expressions = program.expressions;
  const auto gated = [&](ir::NodeId value, ir::NodeId otherwise) {
    return expressions.Apply(ir::Op::kSelect, expressions[value].type, {gate, value, otherwise}, {});
  };
  for (ir::Statement& statement : block) {
    if (auto* loop = std::get_if<ir::Loop>(&statement.action)) Gate(program, loop->body, gate);
    auto* sweep = std::get_if<ir::Sweep>(&statement.action);
    if (sweep == nullptr) continue;
    for (ir::Update& update : sweep->updates) {
      const ir::Type type = program.properties[update.property].type;
      update.value = gated(update.value, expressions.Leaf(ir::Op::kOwnProperty, type, update.property));
    }
    for (ir::GlobalReduction& total : sweep->global_reductions) {
      for (size_t i = 0; i < total.terms.size(); ++i) {
        const ir::Type type = expressions[total.terms[i]].type;
        total.terms[i] = gated(total.terms[i], expressions.Constant(type, total.reducer.identity[i]));
      }
    }
  }
}

// Random arithmetic changes most vertices in every round. This lets a vertex act only from the round that a new, last
// property names.
void TakeTurns(ir::Program& program) {
  const ir::Type count = ir::UIntType(32);
  ir::Expressions& expressions = program.expressions;
  const ir::NodeId turn = expressions.Leaf(ir::Op::kOwnProperty, count, program.properties.size());
  const ir::NodeId round = expressions.Leaf(ir::Op::kVariable, count, program.variables.size() - 1);
  program.properties.push_back({.name = "turn", .type = count, .initial = expressions.Constant(count, 0)});
  Gate(program, program.body, expressions.Apply(ir::Op::kLessEqual, ir::kBool, {turn, round}, {}));
}

TEST_CASE("random programs give the same results, slack and failures as with full sweeps") {
  int spared = 0;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    INFO("seed ", seed);
    std::mt19937_64 random(seed);
    ir::Program program = RepeatedRandomProgram(random);
    const bool takes_turns = seed % 4 != 0;
    if (takes_turns) TakeTurns(program);
    const graphs::Graph graph = ChordedPath(random);
    ir::Inputs inputs = api::Bind(program, graph, {});
    // Each property starts the same at all vertices but one, so that few change.
    for (ir::PropertyId id = 0; id < program.properties.size(); ++id) {
      const auto small = [&] { return ir::FromDouble(program.properties[id].type, random() % 2 ? 0 : 3).value_or(1); };
      inputs.columns[id].assign(kManyBlocks, small());
      inputs.columns[id][random() % kManyBlocks] = small();
    }
    if (takes_turns) {
      std::vector<ir::Bits>& turns = inputs.columns.rbegin()->second;
      turns.assign(kManyBlocks, 99);
      for (int i = 0; i < 6; ++i) turns[graph.out_edges.neighbors[random() % graph.out_edges.EdgeCount()]] = i;
    }
    const BothWays runs = RequireSameBothWays(program, graph, inputs);
    spared += runs.sparing.vertices_evaluated < runs.full.vertices_evaluated ? 1 : 0;
  }
  CHECK(spared >= 20);
}

// Starts at vertex 0, and takes one step along the edges in each trip.
struct Wave {
  explicit Wave(Graph& graph)
      : reached(graph.Property<Bool>("reached", [](Vertex v) { return Cast<UInt<32>>(v) == 0; })) {}

  // Calls `arrive` under the condition that the wave gets to the vertex in this trip.
  void Step(const Vertex& v, const std::function<void()>& arrive) const {
    auto is_near = OrOf<Bool>();
    EachNeighbor(v, [&](Vertex u) { Reduce(reached[u], is_near); });
    If(is_near && !reached[v], [&] {
      UpdateVertex(reached[v], true);
      arrive();
    });
  }

  Property<Bool> reached;
};

TEST_CASE("a change reaches the vertices that read it, whichever way the edges go") {
  for (const EdgeSet edges : {InEdges, OutEdges, AllEdges}) {
    CHECK(SparesHalf(RequireSameOnPath([&](Program&, Graph& graph) {
      const auto x = graph.Property<UInt<32>>("x", [](Vertex v) { return Select(Cast<UInt<32>>(v) == 999, 500, 0); });
      RepeatUntilStable(x, [&] {
        EachVertex(ActiveVertex(graph), [&](Vertex v) {
          auto most = MaxOf<UInt<32>>();
          const auto offer = [&](Vertex u) { Reduce(SaturatingSubtract(x[u], 1), most); };
          EachNeighbor(v, offer, edges);
          UpdateVertex(x[v], Max(x[v], most));
        });
      });
    })));
  }
}

TEST_CASE("a sweep writes again what another overwrote, and sees a variable change") {
  CHECK(SparesHalf(RequireSameOnPath([](Program&, Graph& graph) {
    const Wave wave(graph);
    const auto mark = graph.Property<UInt<32>>("mark");
    Repeat(100, [&](UInt<32> trip) {
      Variable<UInt<32>> era = trip / 40;
      EachVertex(ActiveVertex(graph), [&](Vertex v) { UpdateVertex(mark[v], era); });
      EachVertex(ActiveVertex(graph), [&](Vertex v) { wave.Step(v, [&] { UpdateVertex(mark[v], 9); }); });
    });
  })));
}

TEST_CASE("a global total has the terms of vertices that did not change") {
  CHECK(SparesHalf(RequireSameOnPath([](Program& program, Graph& graph) {
    const Wave wave(graph);
    Variable<Float32> history;
    Repeat(100, [&] {
      auto total = SumOf<Float32>();
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        wave.Step(v, [&] { Reduce(0.1, total); });
        If(Cast<UInt<32>>(v) == 3000, [&] { Reduce(7, total); });
      });
      history += total;
    });
    program.Output("history", history);
  })));
}

TEST_CASE("slack is carried and limited as with full sweeps") {
  for (const double relative : {1e-4, 1e-6}) {
    const auto describe = [](Program&, Graph& graph) {
      const Wave wave(graph);
      const auto flow = graph.Property<Float32>("flow", [](Vertex v) { return Select(Cast<UInt<32>>(v) == 0, 1, 0); });
      Repeat(600, [&] {
        EachVertex(ActiveVertex(graph), [&](Vertex v) {
          const auto third = [&](Vertex u) { return flow[u] / 3 + 0.1; };
          const auto sum = SumOverNeighbors<Float32>(v, third, AllEdges);
          auto is_near = OrOf<Bool>();
          const auto look = [&](Vertex u) { Reduce(wave.reached[u], is_near); };
          EachNeighbor(v, look, AllEdges);
          If(is_near && !wave.reached[v], [&] {
            UpdateVertex(wave.reached[v], true);
            UpdateVertex(flow[v], sum * 3);
          });
        });
      });
    };
    const BothWays runs = RequireSameOnPath(describe, {.relative = relative});
    CHECK(SparesHalf(runs));
    CHECK_FALSE(runs.sparing.property_slack.empty());
  }
}

TEST_CASE("slack in a block that is left out still puts a loop's stability in doubt") {
  const ir::Program program = RecordOnGraph([](Program&, Graph& graph) {
    const auto tenth = [](Vertex) { return Float32(0.1); };
    // Integers carry slack too, and no loop limits it.
    const auto steps = graph.Property<UInt<32>>("steps");
    Repeat(6, [&] {
      RepeatUntilStable(steps, [&] {
        EachVertex(ActiveVertex(graph), [&](Vertex v) {
          UpdateVertex(steps[v], Cast<UInt<32>>(SumOverNeighbors<Float32>(v, tenth, AllEdges) * 5));
        });
      });
    });
  });
  const graphs::Graph path = StridingPath(kManyBlocks);
  const ir::Inputs inputs = api::Bind(program, path, {});
  // Past the end of a replay, every ending that rounding could move is counted.
  reference::InterpretOptions options{.replay =
                                          reference::Interpret(program, path, inputs).results.float_decided_trips};
  options.replay->begin()->second.clear();
  const reference::Reference sparing = reference::Interpret(program, path, inputs, options);
  options.full_sweeps = true;
  const BothWays runs{sparing, reference::Interpret(program, path, inputs, options)};
  CHECK(SparesHalf(runs));
  CHECK(runs.full.undecided_trips >= 6);
  CHECK(runs.sparing.undecided_trips == runs.full.undecided_trips);
}

TEST_CASE("an overflow far along a path fails the run as with full sweeps") {
  const auto doubling = [](auto one) {
    return RequireSameOnPath([&](Program&, Graph& graph) {
      const Wave wave(graph);
      const auto size = graph.Property<decltype(one)>("size", one);
      Repeat(200, [&] {
        EachVertex(ActiveVertex(graph), [&](Vertex v) {
          auto most = MaxOf<decltype(one)>();
          EachNeighbor(v, [&](Vertex u) { Reduce(size[u], most); });
          wave.Step(v, [&] { UpdateVertex(size[v], most * 2); });
        });
      });
    });
  };
  CHECK_CONTAINS(doubling(UInt<64>(1)).sparing.failure.value_or(""), "overflowed UInt<64>");
  CHECK_CONTAINS(doubling(Float32(1)).sparing.failure.value_or(""), "overflowed Float32");
}

TEST_CASE("a traversal of a path evaluates a few dozen vertices for each that it has") {
  for (const std::string name : {"bfs", "bfs-tree", "sssp"}) {
    const ir::Program program = dsl::LoadProgram(name);
    for (const uint32_t vertices : {4000, 40000}) {
      INFO(name, " on ", vertices);
      const reference::Reference run = RunReference(program, StridingPath(vertices), {.parameters = {{"source", "0"}}});
      CHECK(run.results.iterations == vertices);
      CHECK(run.results.edges_processed == uint64_t{vertices} * (vertices - 1));
      CHECK(run.vertices_evaluated < 40 * vertices);
    }
  }
}

// Ways to tell that a vertex is next to the frontier. Each gives its depth, which may stay infinite.
using Depth = UInt<32>;
using Search = std::function<Depth(const Property<Depth>& depth, const Vertex& v, const Depth& level)>;

Bool AnyNeighbor(const Vertex& v, const std::function<Bool(Vertex)>& holds) {
  auto any = OrOf<Bool>();
  EachNeighbor(v, [&](Vertex u) { Reduce(holds(u), any); });
  return any;
}

const std::vector<Search> kSearches{
    [](const Property<Depth>& depth, const Vertex& v, const Depth& level) -> Depth {
      return Select(AnyNeighbor(v, [&](Vertex u) { return depth[u] == level; }), level + 1, Infinity);
    },
    [](const Property<Depth>& depth, const Vertex& v, const Depth& level) -> Depth {
      return Select(AnyNeighbor(v, [&](Vertex u) { return level >= depth[u]; }), level + 1, Infinity);
    },
    [](const Property<Depth>& depth, const Vertex& v, const Depth& level) -> Depth {
      auto nearest = MinOf<Depth>();
      EachNeighbor(v, [&](Vertex u) { If(depth[u] != Infinity, [&] { Reduce(level + 1, nearest); }); });
      return nearest;
    },
    // The sum wraps wherever it is discarded.
    [](const Property<Depth>& depth, const Vertex& v, const Depth& level) -> Depth {
      auto nearest = MinOf<Depth>();
      EachNeighbor(v, [&](Vertex u) { If(depth[u] == level, [&] { Reduce(depth[u] + 1, nearest); }); });
      return nearest;
    }};

TEST_CASE("a search that reads the trip's number evaluates a few dozen vertices for each that it has") {
  for (const Search& search : kSearches) {
    const ir::Program program = RecordOnGraph([&](Program&, Graph& graph) {
      const auto start = [](Vertex v) { return Select(Cast<Depth>(v) == 0, 0, Infinity); };
      const auto depth = graph.Distance<Depth>("depth", start);
      RepeatUntilStable(depth, [&](Depth level) {
        EachVertex(ActiveVertex(graph), [&](Vertex v) {
          const Depth found = search(depth, v, level);
          If(depth[v] == Infinity, [&] { UpdateVertex(depth[v], found); });
        });
      });
    });
    const reference::Reference run = RunReference(program, StridingPath(kManyBlocks));
    REQUIRE(run.results.iterations == kManyBlocks);
    std::vector<ir::Bits> expected(kManyBlocks);
    for (uint32_t step = 0; step < kManyBlocks; ++step) expected[step * kStride % kManyBlocks] = step;
    CHECK(run.results.properties.begin()->second == expected);
    CHECK(run.vertices_evaluated < 40 * kManyBlocks);
  }
}

TEST_CASE("a comparison with a variable changes at the values that the variable passes, up or down") {
  using Height = Int<16>;
  const std::vector<std::function<Bool(Height, Height)>> comparisons{
      [](Height a, Height b) { return a == b; }, [](Height a, Height b) { return a < b; },
      [](Height a, Height b) { return a <= b; }, [](Height a, Height b) { return a > b; }};
  for (const auto& compare : comparisons) {
    CHECK(SparesHalf(RequireSameOnPath([&](Program&, Graph& graph) {
      const auto height = graph.Property<Height>("height", [](Vertex v) { return Cast<Height>(Cast<Depth>(v)) - 999; });
      const auto was = graph.Property<Bool>("was");
      const auto stamps = graph.Property<Depth>("stamps");
      Repeat(60, [&](Depth trip) {
        const Height tide = Cast<Height>(trip * 7 % 23) - 11;
        EachVertex(ActiveVertex(graph), [&](Vertex v) {
          const Bool is =
              compare(height[v], tide) != AnyNeighbor(v, [&](Vertex u) { return compare(height[u], tide); });
          UpdateVertex(was[v], is);
          If(is != was[v], [&] { UpdateVertex(stamps[v], stamps[v] + trip); });
          // Some values come into the variable's range late.
          If(height[v] == tide + 2000, [&] { UpdateVertex(height[v], tide); });
        });
      });
    })));
  }
}

TEST_CASE("a vertex that kept a variable's value sees it change, however late") {
  const BothWays runs = RequireSameOnPath([](Program&, Graph& graph) {
    const auto is = [](const Vertex& v, int id) { return Cast<Depth>(v) == id; };
    const auto chosen = graph.Property<Depth>("chosen");
    const auto summed = graph.Property<Depth>("summed");
    const auto both = graph.Property<Bool>("both");
    const auto either = graph.Property<Bool>("either");
    Repeat(50, [&](Depth trip) {
      const Depth era = trip / 20;
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        UpdateVertex(chosen[v], Select(is(v, 600), era, Select(!is(v, 1200), 0, era)));
        UpdateVertex(summed[v], SumOverNeighbors<Depth>(v, [&](Vertex u) { return Select(is(u, 800), era, 0); }));
        UpdateVertex(both[v], is(v, 2400) && era == 2);
        UpdateVertex(either[v], era == 2 || !is(v, 3000));
      });
    });
  });
  // Only the first two trips are full.
  CHECK(runs.sparing.vertices_evaluated < 3 * kManyBlocks);
}

TEST_CASE("a comparison comes into doubt when its sides get within their slack, on whichever side that is") {
  for (const bool in_variable : {false, true}) {
    const BothWays runs = RequireSameOnPath([&](Program&, Graph& graph) {
      // Two tenths times five is 1, or just under it in some other run.
      const auto about_one = [](const Vertex& v) {
        return Cast<Depth>(SumOverNeighbors<Float32>(
                               v, [](Vertex) { return Float32(0.1); }, AllEdges) *
                           5);
      };
      const auto height = graph.Property<Depth>("height", 2);
      const auto is_level = graph.Property<Bool>("is_level");
      auto most = MaxOf<Depth>();
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        Reduce(about_one(v), most);
        if (!in_variable) UpdateVertex(height[v], about_one(v));
      });
      Repeat(8, [&](Depth trip) {
        const Depth tide = in_variable ? Depth(Select(trip < 7, 0, most)) : Depth(9 - trip);
        EachVertex(ActiveVertex(graph), [&](Vertex v) { UpdateVertex(is_level[v], height[v] == tide); });
      });
    });
    REQUIRE_FALSE(runs.full.property_slack.empty());
    CHECK(runs.full.property_slack.rbegin()->second[kStride] == 1);
  }
}

TEST_CASE("a comparison with a scalar that has wrapped fails the run as with full sweeps") {
  const BothWays runs = RequireSameOnPath([](Program&, Graph& graph) {
    const auto height = graph.Property<UInt<8>>("height", 100);
    const auto is_low = graph.Property<Bool>("is_low");
    Repeat(9, [&](Depth trip) {
      // It always wraps to 0.
      const UInt<8> tide = Cast<UInt<8>>(trip / 8 * 256);
      EachVertex(ActiveVertex(graph), [&](Vertex v) { UpdateVertex(is_low[v], height[v] < tide); });
    });
  });
  CHECK_CONTAINS(runs.sparing.failure.value_or(""), "overflowed UInt<8>");
}

// Whatever the ids, trip t changes about 1/t of a path's labels or more, so the work cannot be quite linear.
TEST_CASE("the components of ten times the path take under twenty times the evaluations") {
  const ir::Program program = dsl::LoadProgram("wcc");
  const auto evaluated = [&](uint32_t vertices) {
    std::mt19937_64 random(1);
    return RunReference(program, graphs::GraphFromEdges(vertices, ShuffledPath(vertices, random))).vertices_evaluated;
  };
  CHECK(evaluated(30000) < 20 * evaluated(3000));
}

}  // namespace
}  // namespace edgemill::test
