// What recorded programs compute, as the interpreter runs them, and what they cost in statements.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>

#include "ir/walk.h"
#include "tests/common/fixtures.h"
#include "trial.h"

namespace edgemill::test {
namespace {

TEST_CASE("a value means what its variables held when it was written") {
  const Trial trial = Try([](Sketch& s) {
    Variable<Count> a = 1;
    Variable<Count> b = 2;
    const Count sum = a + b;
    const Count old_a = a;
    auto copy_of_b = b;
    a = b;
    b = old_a;
    s.program.Output("all", Array<Count, 4>{a, b, sum, copy_of_b});
  });
  CHECK(trial["all.0"] + trial["all.1"] + trial["all.2"] + trial["all.3"] == "2132");
}

TEST_CASE("a copy made before a loop does not follow assignments later in the loop") {
  const Trial trial = Try([](Sketch& s) {
    Variable<Count> a = 5;
    Variable<Count> total;
    const Count start = a;
    Repeat(3, [&] {
      total += start;
      a *= 2;
    });
    s.program.Output("total", total);
    s.program.Output("a", a);
  });
  CHECK(trial["total"] == "15");
  CHECK(trial["a"] == "40");
}

TEST_CASE("an expression is computed once, where it was written") {
  const Trial trial = Try([](Sketch& s) {
    const Count step = s.graph.EdgeCount() * 2 + 1;
    [[maybe_unused]] const Count unused = step * step;
    const auto y = s.graph.Property<Count>("y", step);
    Repeat(2,
           [&] { s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], s.x[v] + y[v] + step + s.graph.VertexCount()); }); });
  });
  CHECK(trial["x"] == "52 53 54 55");
  CHECK(trial.assigns == 1);
  CHECK(std::holds_alternative<ir::Assign>(trial.program.body.front().action));
}

TEST_CASE("a variable that is read before it changes is not copied") {
  const Trial trial = Try([](Sketch& s) {
    Variable<Count> a;
    Repeat(3, [&](Count iteration) {
      const Count before = a;
      s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], s.x[v] + before + iteration); });
      a = before + 10;
    });
  });
  CHECK(trial["x"] == "33 34 35 36");
  CHECK(trial.assigns == 1);
}

TEST_CASE("loops") {
  const Trial trial = Try([](Sketch& s) {
    Variable<Count> pairs;
    Repeat(4, [&](Count outer) { Repeat(outer, [&] { pairs += 1; }); });
    Variable<Count> trips;
    RepeatUntil([&](Count iteration) {
      trips += 1;
      return iteration == 2;
    });
    s.program.Output("pairs", pairs);
    s.program.Output("trips", trips);
    s.program.Output("met", RepeatUntil(3, [](Count iteration) { return iteration == 2; }));
    s.program.Output("unmet", RepeatUntil(2, [](Count iteration) { return iteration == 2; }));
    s.program.Output("never_ran", RepeatUntil(0, [] { return true; }));
  });
  CHECK(trial["pairs"] == "6");
  CHECK(trial["trips"] == "3");
  CHECK(trial["met"] + trial["unmet"] + trial["never_ran"] == "100");
}

TEST_CASE("a loop can wait for several properties, and can be cut short") {
  const Trial trial = Try([](Sketch& s) {
    const auto y = s.graph.Property<Count>("y");
    const auto z = s.graph.Property<Count>("z");
    RepeatUntilStable({s.x, y}, [&] {
      s.Vertices([&](Vertex v) {
        UpdateVertex(s.x[v], 0);
        UpdateVertex(y[v], Min(y[v] + 1, 3));
      });
    });
    RepeatUntilStable(z, 2, [&] { s.Vertices([&](Vertex v) { UpdateVertex(z[v], z[v] + 1); }); });
  });
  CHECK(trial["y"] == "3 3 3 3");
  CHECK(trial["z"] == "2 2 2 2");
}

TEST_CASE("a vertex loop reads what stood when it began") {
  const Trial trial = Try([](Sketch& s) {
    const auto y = s.graph.Property<Count>("y");
    s.Vertices([&](Vertex v) {
      UpdateVertex(s.x[v], 9);
      UpdateVertex(y[v], s.x[v]);
    });
  });
  CHECK(trial["y"] == "0 1 2 3");
}

TEST_CASE("edge sets, weights and degrees") {
  const auto weigh = [](EdgeSet edges) {
    return Try([&](Sketch& s) {
      const auto weight = s.graph.Weights<UInt<4>>();
      s.Vertices([&](Vertex v) {
        auto sum = SumOf<Count>();
        Foreach(GetOffset(v, edges), [&](EdgeIndex j) { Reduce(Cast<Count>(weight[GetEdge(j)]), sum); });
        UpdateVertex(s.x[v], sum);
      });
    })["x"];
  };
  CHECK(weigh(InEdges) == "4 1 10 0");
  CHECK(weigh(OutEdges) == "3 3 4 5");
  CHECK(weigh(AllEdges) == "7 4 14 5");

  const Trial trial = Try([](Sketch& s) {
    s.graph.Property<Count>("in_degree", [&](Vertex v) { return 10 * InDegree(v) + s.x[v]; });
    s.Vertices([&](Vertex v) {
      auto sum = SumOf<Count>();
      Neighbors(v, [&](Vertex u) { Reduce(OutDegree(u), sum); });
      UpdateVertex(s.x[v], sum);
    });
  });
  CHECK(trial["in_degree"] == "10 11 32 3");
  CHECK(trial["x"] == "1 2 4 0");
  CHECK(trial.shown.size() == 2);
}

TEST_CASE("independent edge loops share a sweep, and a reduction takes terms from anywhere in its vertex loop") {
  const Trial trial = Try([](Sketch& s) {
    const auto bits = s.graph.Property<Array<Count, 3>>("bits");
    s.Vertices([&](Vertex v) {
      auto sum = SumOf<Count>();
      auto all = AndOf<Count>();
      auto any = OrOf<Count>();
      auto most = MaxOf<Count>();
      Reduce(100, sum);
      Neighbors(v, [&](Vertex u) {
        Reduce(s.x[u], sum);
        Reduce(10, sum);
        Reduce(s.x[u] + 4, all);
      });
      Neighbors(v, [&](Vertex u) {
        Reduce(s.x[u], any);
        If(u != v && s.x[u] < 3, [&] { Reduce(s.x[u], most); });
      });
      UpdateVertex(s.x[v], sum);
      UpdateVertex(bits[v], {all, any, most});
    });
  });
  CHECK(ir::Sweeps(trial.program).size() == 1);
  CHECK(trial["x"] == "112 110 134 100");
  CHECK(trial["bits.0"] == "6 4 4 4294967295");
  CHECK(trial["bits.1"] == "2 0 3 0");
  CHECK(trial["bits.2"] == "2 0 1 0");
}

TEST_CASE("If guards updates") {
  const Trial trial = Try([](Sketch& s) {
    s.Vertices([&](Vertex v) {
      If(
          s.x[v] < 2, [&] { If(s.x[v] == 1, [&] { UpdateVertex(s.x[v], 11); }); }, [&] { UpdateVertex(s.x[v], 22); });
      If(s.x[v] == 3, [&] { UpdateVertex(s.x[v], 33); });
    });
  });
  CHECK(trial["x"] == "0 11 22 33");
}

TEST_CASE("If guards assignments, loops and warnings by the condition as it was on entry") {
  const auto describe = [](Sketch& s) {
    Variable<Count> a = s.program.Parameter<Count>("a", 0);
    If(
        a == 0,
        [&] {
          a = 5;
          RepeatUntil([&] { return (a += 1) == 7; });
          Repeat(2, [&] { s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], s.x[v] + a); }); });
        },
        [&] { Repeat(2, [&](Count iteration) { s.program.WarnIf(iteration == 0, "skipped"); }); });
    s.program.Output("a", a);
  };
  const Trial taken = Try(describe);
  CHECK(taken["a"] + ", " + taken["x"] + taken.warnings == "7, 14 15 16 17");
  const Trial skipped = Try(describe, {{{"a", "1"}}});
  CHECK(skipped["a"] + ", " + skipped["x"] + ", " + skipped.warnings == "1, 0 1 2 3, skipped");
}

TEST_CASE("a global reduction takes terms from vertices and edges, and can set a trip count") {
  const Trial trial = Try([](Sketch& s) {
    auto total = SumOf<Count>();
    s.Vertices([&](Vertex v) {
      Reduce(1, total);
      Neighbors(v, [&](Vertex u) { Reduce(s.x[u], total); });
    });
    Repeat(total, [&] { s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], s.x[v] + total); }); });
  });
  CHECK(trial["x"] == "100 101 102 103");
  CHECK(trial.assigns == 0);
}

TEST_CASE("a global reduction keeps its terms from its declaration on") {
  const Trial trial = Try([](Sketch& s) {
    auto ever = SumOf<Count>();
    auto least = MinOf<Count>();
    s.program.Output("at_first", least);
    Variable<Count> latest;
    Repeat(3, [&](Count iteration) {
      auto this_trip = SumOf<Count>();
      for (int sweep = 0; sweep < 2; ++sweep) {
        s.Vertices([&](Vertex v) {
          Reduce(s.x[v], ever);
          Reduce(s.x[v], this_trip);
          Reduce(s.x[v] + iteration + 1, least);
        });
      }
      latest = this_trip;
    });
    s.program.Output("all", Array<Count, 3>{ever, latest, least});
  });
  CHECK(trial["at_first"] == "4294967295");
  CHECK(trial["all.0"] + " " + trial["all.1"] + " " + trial["all.2"] == "36 12 1");
}

TEST_CASE("reductions can be kept in a container") {
  const Trial trial = Try([](Sketch& s) {
    std::vector<Reduction<Count>> sums;
    for (int i = 0; i < 3; ++i) sums.push_back(SumOf<Count>());
    s.Vertices([&](Vertex v) {
      for (int i = 0; i < 3; ++i) Reduce(s.x[v] << i, sums[i]);
    });
    s.program.Output("all", sums[0] + sums[1] + sums[2]);
  });
  CHECK(trial["all"] == "42");
}

TEST_CASE("a built-in sum over a record is one plain sum for each field") {
  const Trial trial = Try([](Sketch& s) {
    auto moments = SumOf<Array<Float32, 2>>();
    s.Vertices([&](Vertex v) { Reduce({1, Cast<Float32>(s.x[v])}, moments); });
    s.program.Output("mean", moments[1] / moments[0]);
  });
  CHECK(trial["mean"] == "1.5");
  const auto& reductions = ir::Sweeps(trial.program)[0]->global_reductions;
  CHECK(reductions.size() == 2);
  for (const auto& reduction : reductions) CHECK(ir::IsFloatSum(trial.program.expressions, reduction.reducer));
}

TEST_CASE("records as properties, reductions and variables") {
  const Trial trial = Try([](Sketch& s) {
    const auto best = s.graph.Property<Entry>("best");
    auto overall = ReductionOf<Entry>({Infinity, NoVertex}, Lowest);
    Repeat(2, [&] {
      s.Vertices([&](Vertex v) {
        auto lowest = ReductionOf<Entry>({Infinity, NoVertex}, Lowest);
        Neighbors(v, [&](Vertex u) { Reduce({(3 - s.x[u]) / 3, u}, lowest); });
        UpdateVertex(best[v], lowest);
        Reduce({lowest.key, v}, overall);
      });
    });
    s.Vertices([&](Vertex v) { UpdateVertex(best[v].key, s.x[v]); });
    Variable<Entry> chosen = overall;
    chosen.key += 7;
    chosen = Select(chosen.key == 7, chosen, {});
    s.program.Output("chosen", chosen);
    s.program.Output(best);
  });
  CHECK(trial["best.owner"] == "2 0 1 ");
  CHECK(trial["best.key"] == "0 1 2 3");
  CHECK(trial["chosen.key"] + " " + trial["chosen.owner"] == "7 0");
  CHECK_FALSE(trial.shown.contains("x"));
}

TEST_CASE("lists and arrays can be indexed by hardware values") {
  const auto describe = [](Sketch& s) {
    const auto list = s.program.List<Count>("list", {3, 1}, 3);
    const Array<Count, 3> table{7, 8, 9};
    s.graph.Property<Count>("entry", [&](Vertex v) { return list[s.x[v]]; });
    s.graph.Property<Count>("looked_up", [&](Vertex v) { return table[s.x[v]]; });
    s.graph.Property<Count>("by_one_bit", [&](Vertex v) { return table[Slice<0, 0>(s.x[v])]; });
    s.graph.Property<Bool>("listed", [&](Vertex v) { return list.Contains(s.x[v]); });
    s.program.Output("last", list[list.Size() - 1] + list[0]);
  };
  const Trial trial = Try(describe);
  CHECK(trial["entry"] == "3 1 0 0");
  CHECK(trial["looked_up"] == "7 8 9 0");
  CHECK(trial["by_one_bit"] == "7 8 7 8");
  CHECK(trial["listed"] == "0 1 0 1");
  CHECK(trial["last"] == "4");
  const Trial full = Try(describe, {{{"list", "2,0,5"}}});
  CHECK(full["entry"] == "2 0 5 0");
  CHECK(full["listed"] == "1 0 1 0");
  CheckMessage(ErrorFrom([&] {
                 Try(describe, {{{"lits", "1"}}});
               }),
               "--set lits: sketch has no such parameter; it has list");
}

TEST_CASE("each of the seven operations records its directives") {
  const ir::Program program = RecordSketch([](Sketch& s) {
    Foreach(ActiveVertex(s.graph), [&](VertexIndex i) {
      const Vertex v = GetVertex(i, {.parallelism = 1});
      auto sum = SumOf<Count>();
      Foreach(GetOffset(v, {.buffer_depth = 2}), [&](EdgeIndex j) {
        const Edge e = GetEdge(j, {.parallelism = 3, .width = 4});
        const Vertex u = GetNeighbor(e, {.buffer_depth = 5});
        const Count term = Process(v, e, u, [&](Vertex, Edge, Vertex from) { return s.x[from]; }, {.width = 6});
        Reduce(term, sum, {.parallelism = 7});
      });
      UpdateVertex(s.x[v], sum, {.parallelism = 8});
    });
  });
  std::string recorded;
  for (const auto& [operation, aspect, value, where] : program.directives) {
    recorded += fmt::format("{}.{}={} ", static_cast<int>(operation), static_cast<int>(aspect), value);
  }
  CHECK(recorded == "0.0=1 1.2=2 2.0=3 2.1=4 3.2=5 4.1=6 5.0=7 6.0=8 ");
}

TEST_CASE("every node carries the line that wrote it") {
  const uint32_t first = __LINE__ + 3;
  const ir::Program program = dsl::Record("lines", [](Program& recorded) {
    const auto a = recorded.Parameter<Int<8>>("a", 1);
    const Int<8> sum = a + 1;
    const Int<8> product = 2 * a;
    const Int<8> negated = -a;
    const Int<8> chosen = Select(a == 3, 4, 5);
    const Int<8> least = Min(a, a);
    recorded.Output("all", sum ^ product ^ negated ^ chosen ^ least);
  });
  const std::map<ir::Op, uint32_t> lines = {{ir::Op::kAdd, 0},   {ir::Op::kMultiply, 1}, {ir::Op::kNegate, 2},
                                            {ir::Op::kEqual, 3}, {ir::Op::kSelect, 3},   {ir::Op::kMin, 4}};
  for (const ir::Node& node : program.expressions.Nodes()) {
    CHECK(node.where.file == "meaning_test.cpp");
    if (lines.contains(node.op)) CHECK(node.where.line == first + lines.at(node.op));
  }
}

}  // namespace
}  // namespace edgemill::test
