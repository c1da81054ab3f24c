#include <doctest/doctest.h>

#include <algorithm>

#include "ir/passes/edit.h"
#include "ir/passes/optimise.h"
#include "ir/walk.h"
#include "tests/common/fixtures.h"
#include "tests/ir/support.h"

namespace clutter {
#include "programs/clutter.cpp"
}
namespace two_sweeps {
#include "programs/two_sweeps.cpp"
}
namespace three_loops {
#include "programs/pagerank_three_loops.cpp"
}
namespace edge_divide {
#include "programs/pagerank_edge_divide.cpp"
}

namespace edgemill::test {
namespace {

using ir::Level;
using ir::Op;
using Count = UInt<32>;
using Counts = Property<Count>;

// An optimised program, checked against its source, and its shape.
struct Shape {
  explicit Shape(const ir::Program& source, const ir::OptimiseOptions& options = {}) {
    const ir::Optimised optimised = ir::Optimise(source, options);
    program = optimised.program;
    report = ir::LoopReport(source, optimised.remarks);
    const graphs::Graph graph = RandomGraph(40, 90);
    ir::Program wrapping = source;
    wrapping.expressions.DropChecks();
    CHECK(SameResults(RunReference(program, graph).results, RunReference(wrapping, graph).results));
  }

  // E for an edge sweep, V for a vertex sweep, and brackets for a loop.
  static std::string Outline(const ir::Block& block) {
    std::string text;
    for (const ir::Statement& statement : block) {
      if (const auto* sweep = std::get_if<ir::Sweep>(&statement.action))
        text += sweep->edge_reductions.empty() ? "V" : "E";
      if (const auto* loop = std::get_if<ir::Loop>(&statement.action)) text += "[" + Outline(loop->body) + "]";
    }
    return text;
  }
  std::string Outline() const { return Outline(program.body); }

  std::vector<ir::Node> Find(Level where, Op op) {
    std::vector<ir::NodeId> roots;
    ir::passes::ForEachRoot(program, [&](ir::NodeId root, Level level) {
      if (level == where) roots.push_back(root);
    });
    std::vector<ir::Node> found;
    for (const ir::NodeId id : program.expressions.Cone(roots)) {
      if (program.expressions[id].op == op) found.push_back(program.expressions[id]);
    }
    return found;
  }

  ir::Program program;
  std::string report;
};

// A program with two output properties.
ir::Program WithTwo(const std::function<void(Program&, const VertexRange&, const Counts&, const Counts&)>& describe) {
  return RecordOnGraph([&](Program& program, Graph& graph) {
    const Counts a = graph.Property<Count>("a", [](Vertex v) { return Hash(v); });
    const Counts b = graph.Property<Count>("b", [](Vertex v) { return OutDegree(v); });
    describe(program, ActiveVertex(graph), a, b);
  });
}

void Gather(const VertexRange& vertices, const Counts& into, const Counts& from, EdgeSet edges = InEdges) {
  EachVertex(vertices, [&](Vertex v) {
    UpdateVertex(into[v], SumOverNeighbors<Count>(
                              v, [&](Vertex u) { return from[u]; }, edges));
  });
}

TEST_CASE("two independent edge sweeps become one") {
  const ir::Program source = dsl::Record("two", two_sweeps::Describe);
  const Shape shape(source);
  CHECK(shape.Outline() == "E");
  CHECK_CONTAINS(shape.report, "two_sweeps.cpp:14: sweep over in-edges\n  - fuse: fused with the sweep at");
  CHECK(Shape(source, {.disabled = {"fuse"}}).Outline() == "EE");
  const auto fits = [](const ir::Program& program) { return ir::Sweeps(program)[0]->edge_reductions.size() < 2; };
  CHECK_CONTAINS(Shape(source, {.fits = fits}).report, "would not fit");
}

TEST_CASE("clearly written PageRanks get one sweep an iteration, and read one value an edge") {
  for (const auto describe : {three_loops::Describe, edge_divide::Describe}) {
    Shape shape(dsl::Record("pagerank", describe));
    INFO(shape.report);
    CHECK(shape.Outline() == "V[E]");
    CHECK(shape.Find(Level::kOfEdge, Op::kNeighborProperty).size() == 1);
    CHECK(shape.Find(Level::kOfEdge, Op::kDivide).empty());
    CHECK(shape.Find(Level::kOfVertex, Op::kMultiply).size() == 1);
    CHECK(ir::Sweeps(shape.program)[1]->updates.size() == 2);
  }
  CHECK(Shape(dsl::Record("p", three_loops::Describe), {.disabled = {"rotate"}}).Outline() == "[VE]");
  CHECK(Shape(dsl::Record("p", three_loops::Describe), {.disabled = {"rotate", "fuse"}}).Outline() == "[VEV]");
  CHECK_CONTAINS(Shape(dsl::Record("p", edge_divide::Describe)).report,
                 "hoisted rank[u] / Float32(out_degree[u]) to the neighbour");
}

TEST_CASE("Fuse never overrides legality") {
  const auto why = [](const std::function<void(const VertexRange&, const Counts&, const Counts&)>& sweeps) {
    const Shape shape(
        WithTwo([&](Program&, const VertexRange& all, const Counts& a, const Counts& b) { sweeps(Fuse(all), a, b); }));
    CHECK(shape.Outline().size() >= 2);
    return shape.report;
  };
  CHECK_CONTAINS(why([](auto& all, auto& a, auto& b) { Gather(all, a, b), Gather(all, b, a); }),
                 "reads a through a neighbour");
  CHECK_CONTAINS(why([](auto& all, auto& a, auto& b) { Gather(all, a, a), Gather(all, b, b, OutEdges); }),
                 "different directions");
  const auto through_total = [](auto& all, auto& a, auto& b) {
    auto total = SumOf<Count>();
    EachVertex(all, [&](Vertex v) { Reduce(a[v], total); });
    EachVertex(all, [&](Vertex v) { UpdateVertex(b[v], total + 1); });
  };
  CHECK_CONTAINS(why(through_total), "a global reduction of the earlier");
  const auto there_and_back = [](auto& all, auto& a, auto&) {
    RepeatUntilStable(a, 3, [&] {
      for (int i = 0; i < 2; ++i) EachVertex(all, [&](Vertex v) { UpdateVertex(a[v], ~a[v]); });
    });
  };
  CHECK_CONTAINS(why(there_and_back), "has to see each change");
}

TEST_CASE("directives and trip counts decide what is profitable") {
  using Mark = std::function<VertexRange(const Graph&)>;
  const auto pair = [](const Mark& first, const Mark& second) {
    return Shape(RecordOnGraph([&](Program&, Graph& graph) {
      const Counts a = graph.Property<Count>("a", 1);
      const Counts b = graph.Property<Count>("b", 2);
      Gather(first(graph), a, a);
      Gather(second(graph), b, b);
    }));
  };
  const Mark all = [](const Graph& graph) { return ActiveVertex(graph); };
  const Mark half = [](const Graph& graph) { return ActiveVertex(graph, 3, graph.VertexCount() / 2); };
  const Mark independent = [](const Graph& graph) { return Independent(ActiveVertex(graph)); };
  CHECK(pair(half, half).Outline() == "E");
  CHECK_CONTAINS(pair(all, half).report, "trip counts differ");
  CHECK_CONTAINS(pair(all, [&](const Graph& graph) { return Fuse(half(graph)); }).report, "with guards");
  CHECK(pair(independent, independent).Outline() == "E");
  CHECK_CONTAINS(pair(independent, all).report, "only one is marked Independent");
  CHECK(pair(independent, [&](const Graph& graph) { return Fuse(all(graph)); }).Outline() == "E");
  CHECK_CONTAINS(pair([&](const Graph& graph) { return NoFuse(all(graph)); }, all).report, "marked NoFuse");
  CheckMessage(ErrorFrom([&] { pair(all, [&](const Graph& graph) { return Fuse(NoFuse(all(graph))); }); }),  // @both
               "@both: this vertex loop is marked both Fuse and NoFuse; keep one");
}

TEST_CASE("a range guards updates and global reductions") {
  const ir::Program program = RecordOnGraph([](Program& p, Graph& graph) {
    const Counts marked = graph.Property<Count>("marked");
    auto visits = SumOf<Count>();
    EachVertex(ActiveVertex(graph, 1, 3), [&](Vertex v) { UpdateVertex(marked[v], 7), Reduce(1, visits); });
    p.Output("visits", visits);
  });
  const ir::Results results = RunReference(program, RandomGraph(4, 0)).results;
  CHECK(results.properties.at(0) == std::vector<ir::Bits>{0, 7, 7, 0});
  CHECK(results.variables.begin()->second == 2);
}

TEST_CASE("rotation hides its extra run from outputs, if there is room") {
  const auto marked = [](bool fuse) {
    return WithTwo([=](Program&, const VertexRange& all, const Counts& a, const Counts& b) {
      Repeat(3, [&](Count trip) {
        EachVertex(fuse ? Fuse(all) : all, [&](Vertex v) { UpdateVertex(b[v], b[v] + a[v] + trip); });
        Gather(all, a, b);
      });
    });
  };
  const Shape shape(marked(false));
  CHECK(shape.Outline() == "[E]");
  CHECK_CONTAINS(shape.report, "became initial values");
  const auto fits = [](const ir::Program& program) { return ir::Written(program.body).properties.size() <= 2; };
  CHECK_CONTAINS(Shape(marked(false), {.fits = fits}).report, "would not fit the device, as it also stores b_next");
  CHECK(Shape(marked(true), {.fits = fits}).Outline() == "[E]");
}

TEST_CASE("hoisting weighs what it saves against storage and cycles") {
  const auto gathering = [](const std::function<Count(const Count& x, const Count& k, const Count& trip)>& term,
                            bool own = false) {
    return WithTwo([&](Program& program, const VertexRange& all, const Counts& a, const Counts&) {
      const Count k = program.Parameter<Count>("k", 3);
      Repeat(3, [&](Count trip) {
        EachVertex(all, [&](Vertex v) {
          UpdateVertex(a[v], SumOverNeighbors<Count>(
                                 v, [&](Vertex u) { return own ? a[u] ^ term(a[v], k, trip) : term(a[u], k, trip); }));
        });
      });
    });
  };
  const auto by_parameter = [](auto& x, auto& k, auto&) { return x / k; };
  CHECK(Shape(gathering(by_parameter)).Find(Level::kOfEdge, Op::kDivide).empty());
  CHECK_CONTAINS(Shape(gathering(by_parameter, true)).report, "hoisted a[v] / k to the vertex");
  CHECK_CONTAINS(Shape(gathering([](auto& x, auto& k, auto&) { return x + k; })).report, "did not hoist a[u] + k");

  const ir::Program twice = gathering([](auto& x, auto& k, auto&) { return x / k / (k + 1); });
  const auto has_room = [&](const ir::Program& program) {
    return program.properties.size() <= twice.properties.size();
  };
  Shape cramped(twice, {.fits = has_room});
  CHECK_CONTAINS(cramped.report, "to the neighbour: the result would not fit the device");
  CHECK(cramped.report.find("did not hoist") == cramped.report.rfind("did not hoist"));
  CHECK(cramped.Find(Level::kOfEdge, Op::kDivide).size() == 2);

  const ir::Program by_trip = gathering([](auto& x, auto&, auto& trip) { return x / trip; });
  CHECK_CONTAINS(Shape(by_trip).report, "would need a sweep of its own");
  CHECK(Shape(by_trip, {.fits = [](const ir::Program&) { return false; }}).Outline() == "[VE]");

  Shape scalars(gathering([](auto& x, auto& k, auto& trip) { return x ^ (trip / (k * k)); }));
  CHECK(scalars.Find(Level::kOfEdge, Op::kDivide).empty());
  CHECK_CONTAINS(scalars.report, "/ (k * k) to each trip of the loop");
  CHECK_CONTAINS(scalars.report, "hoisted k * k to the run");
}

TEST_CASE("a sweep is not joined to one that updates what it reads of its edges") {
  const Shape shape(WithTwo([](Program& program, const VertexRange& all, const Counts& a, const Counts&) {
    const auto load = ReadGraph(program).EdgeProperty<Count>("load", 1);
    EachVertex(all, [&](Vertex v) { Foreach(GetOffset(v), [&](EdgeIndex j) { UpdateEdge(load[GetEdge(j)], a[v]); }); });
    EachVertex(all, [&](Vertex v) {
      auto sum = SumOf<Count>();
      Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(load[GetEdge(j)], sum); });
      UpdateVertex(a[v], sum);
    });
  }));
  CHECK_CONTAINS(shape.report, "the later uses load of its edges, and the earlier updates it");
}

TEST_CASE("constant, common, dead and needlessly wide work goes") {
  Shape shape(dsl::Record("clutter", clutter::Describe));
  INFO(shape.report);
  REQUIRE(shape.Outline() == "[E]");
  CHECK(ir::Sweeps(shape.program)[0]->edge_reductions.size() == 1);
  REQUIRE(shape.Find(Level::kOfEdge, Op::kMultiply).size() == 1);
  CHECK(shape.Find(Level::kOfEdge, Op::kMultiply)[0].type.bits == 6);
  REQUIRE(shape.Find(Level::kOfEdge, Op::kNeighborProperty).size() == 1);
  CHECK(shape.Find(Level::kOfEdge, Op::kNeighborProperty)[0].type.bits == 3);
  CHECK(shape.Find(Level::kOfVertex, Op::kDivide).empty());
  CHECK(shape.Find(Level::kOfVertex, Op::kSqrt).empty());
}

}  // namespace
}  // namespace edgemill::test
