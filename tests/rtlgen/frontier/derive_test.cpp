// What is proved of a traversal, and the near misses of which it must not be.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "dsl/load_program.h"
#include "rtlgen/design.h"
#include "rtlgen/frontier/tracking.h"
#include "tests/common/fixtures.h"
#include "tests/dsl/sketch.h"
#include "tests/rtlgen/frontier/programs/bfs_spellings.h"

namespace edgemill::test {
namespace {

const ir::Schedule kAllSavings{.in_place = Auto, .skip_blocks = Auto, .push = Auto, .skip_settled = Auto};

// For each sweep that has any: its rule, and its other savings.
std::string Derived(const ir::Program& program) {
  static constexpr std::array kRules{"", "changed", "speakers", "listeners", "dependences"};
  std::vector<std::string> words;
  const rtlgen::TrackedProgram all = rtlgen::TrackFrontiers(ir::Optimise(program).program, kAllSavings);
  for (const auto& [frontier, tracked] : all.sweeps) {
    if (frontier.rule != rtlgen::Rule::kNone) words.emplace_back(kRules.at(static_cast<size_t>(frontier.rule)));
    if (frontier.is_afresh) words.emplace_back("afresh");
    if (const auto trips =
            frontier.horizon ? ir::passes::ConstantOf(all.program.expressions, *frontier.horizon) : UINT32_MAX;
        trips < 1 << 16)
      words.push_back("before-" + (trips ? std::to_string(*trips) : "vertices"));
    if (frontier.settling != rtlgen::Settling::kNever) words.emplace_back("settles");
    if (frontier.in_place) words.emplace_back("in-place");
  }
  return fmt::to_string(fmt::join(words, " "));
}

using Term = std::function<Count(Count own, Count neighbor)>;

const Term kNext = [](Count, Count neighbor) { return SaturatingAdd(neighbor, 1); };
const Term kWraps = [](Count, Count neighbor) { return neighbor + 1; };
const Term kLeast = [](Count own, Count reduced) { return Min(own, reduced); };

ir::Program Relaxation(const Term& term, const Term& update = kLeast, const Directives& directives = {}) {
  return RecordSketch([&](Sketch& s) {
    RepeatUntilStable(s.x, [&] {  // @loop
      s.Vertices([&](Vertex v) {
        auto least = MinOf<Count>();
        Neighbors(v, [&](Vertex u) { Reduce(term(s.x[v], s.x[u]), least); });
        UpdateVertex(s.x[v], update(s.x[v], least), directives);
      });
    });
  });
}

// A search by levels, in which vertex 1 starts at `second_start`.
template <typename Depth>
ir::Program Levels(const std::function<Depth()>& second_start) {
  return RecordSketch([&](Sketch& s) {
    auto depth = s.graph.Property<Depth>(
        "depth", [&](Vertex v) { return Select(s.x[v] == 0, 0, Select(s.x[v] == 1, second_start(), Infinity)); });
    s.program.Output(depth);
    RepeatUntilStable(depth, [&](Count trip) {
      const Depth level = WrappingCast<Depth>(trip);
      s.Vertices([&](Vertex v) {
        auto found = OrOf<Bool>();
        Neighbors(v, [&](Vertex u) { Reduce(depth[u] == level, found); });
        If(found && depth[v] == Infinity, [&] { UpdateVertex(depth[v], level + 1); });
      });
    });
  });
}

// As newcomers write it. A NaN among the terms would hide the others.
ir::Program ShortestPaths(bool non_negative) {
  return RecordSketch([&](Sketch& s) {
    auto length = non_negative ? s.graph.NonNegativeWeights<Float32>() : s.graph.Weights<Float32>();
    auto far = s.graph.Distance<Float32>("far", [&](Vertex v) { return Select(s.x[v] == 0, 0, Infinity); });
    RepeatUntilStable(far, [&] {
      s.Vertices([&](Vertex v) {
        auto least = MinOf<Float32>();
        Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(far[GetNeighbor(GetEdge(j))] + length[GetEdge(j)], least); });
        If(least < far[v], [&] { UpdateVertex(far[v], least); });
      });
    });
  });
}

TEST_CASE("the shipped algorithms have the frontiers that the docs give") {
  for (const auto& [name, derived] :
       std::map<std::string, std::string>{{"bfs", "changed settles in-place"},
                                          {"wcc", "changed settles in-place"},
                                          {"sssp", "changed in-place"},
                                          {"widest-path", "changed in-place"},
                                          {"bfs-tree", "changed settles"},
                                          {"k-core", "speakers settles"},
                                          {"mis", "dependences settles"},
                                          {"colouring", "listeners afresh speakers settles"},
                                          {"pagerank-delta", "speakers"},
                                          {"betweenness", "speakers afresh listeners afresh"},
                                          {"pagerank", ""},
                                          {"pagerank-fixed", ""},
                                          {"hits", ""},
                                          {"personalised-pagerank", ""},
                                          {"articlerank", ""},
                                          {"spmv", ""}}) {
    const std::string& shipped = name;
    CHECK_MESSAGE(Derived(dsl::LoadProgram(name)) == derived, shipped);
  }
}

TEST_CASE("every spelling of a search pushes from what changed") {
  for (const auto& spelling : BfsSpellings()) {
    const ir::Program program = dsl::Record("search", [&](Program& into) { (Search(into).*spelling.second)(); });
    const std::string rule = spelling.first == "beyond-all" ? "changed before-vertices" : "changed";
    const bool settles = spelling.first != "relaxing" && spelling.first != "every-level";
    CHECK_MESSAGE(Derived(program) == rule + (settles ? " settles" : ""), spelling.first);
  }
}

TEST_CASE("near misses get a weaker rule") {
  CHECK(Derived(Relaxation(kNext)) == "changed settles in-place");
  CHECK(Derived(Relaxation(kWraps)) == "changed settles");
  CHECK(Derived(Relaxation([](Count, Count neighbor) { return SaturatingSubtract(100, neighbor); })) ==
        "changed settles");
  CHECK(Derived(Relaxation([](Count own, Count neighbor) { return SaturatingAdd(neighbor, own >> 1); })) ==
        "dependences");
  CHECK(Derived(Relaxation(kNext, [](Count, Count least) { return least; })) == "dependences");
  CHECK(Derived(Relaxation(kNext, [](Count own, Count least) { return Max(own, least); })) == "dependences");

  CHECK(Derived(Levels<Count>([] { return Count(0); })) == "changed settles");
  CHECK(Derived(Levels<Count>([] { return Count(5); })) == "speakers afresh");
  CHECK(Derived(Levels<UInt<8>>([] { return UInt<8>(0); })) == "changed before-252 settles");

  CHECK(Derived(ShortestPaths(true)) == "changed");
  CHECK(Derived(ShortestPaths(false)) == "dependences");
}

TEST_CASE("a loop updates in place only if its term keeps the order of its update") {
  const auto in_place = [](const ir::Program& program) { return Derived(program).ends_with("in-place"); };
  const auto by_neighbor = [&](const std::function<Count(Count)>& term) {
    return in_place(Relaxation([&](Count, Count neighbor) { return term(neighbor); }));
  };
  CHECK(by_neighbor([](Count x) { return x >> 1; }));
  CHECK_FALSE(by_neighbor([](Count x) { return Count(99) >> x; }));
  CHECK_FALSE(by_neighbor([](Count x) { return x | 6; }));
  CHECK_FALSE(by_neighbor([](Count x) { return Select(x > 3, x, 9); }));

  using Spread = std::function<Count(Vertex v, Count neighbor)>;
  const auto spreading = [&](const auto& reduction, const Spread& term, const Term& update) {
    return in_place(RecordSketch([&](Sketch& s) {
      RepeatUntilStable(s.x, [&] {
        s.Vertices([&](Vertex v) {
          auto reduced = reduction();
          Neighbors(v, [&](Vertex u) { Reduce(term(v, s.x[u]), reduced); });
          UpdateVertex(s.x[v], update(s.x[v], reduced));
        });
      });
    }));
  };
  const Spread at_hubs = [](Vertex v, Count x) { return Select(InDegree(v) > 3, x, 0); };
  CHECK(spreading([] { return MaxOf<Count>(); }, at_hubs, [](Count a, Count b) { return Select(a < b, b, a); }));
  const auto any_bits = [] { return OrOf<Count>(); };
  const Term with_bits = [](Count a, Count b) { return a | b; };
  CHECK(spreading(
      any_bits, [](Vertex v, Count x) { return x & InDegree(v); }, with_bits));
  CHECK_FALSE(spreading(
      any_bits, [](Vertex v, Count x) { return Min(x, InDegree(v)); }, with_bits));
}

TEST_CASE("a stated condition bounds the work, whatever else would be safe") {
  const auto active = [](const std::function<Bool(Sketch&, Vertex, Count)>& condition) {
    return Derived(RecordSketch([&](Sketch& s) {
      Repeat(20, [&](Count trip) {
        Foreach(ActiveVertex(s.graph, [&](Vertex v) { return condition(s, v, trip); }), [&](VertexIndex i) {
          auto odd = WrappingSumOf<Count>();
          Neighbors(GetVertex(i), [&](Vertex u) { If((s.x[u] & 1) == 1, [&] { Reduce(s.x[u], odd); }); });
          UpdateVertex(s.x[GetVertex(i)], odd);
        });
      });
    }));
  };
  CHECK(active([](Sketch&, Vertex v, Count) { return InDegree(v) > 100; }) == "listeners settles");
  CHECK(active([](Sketch& s, Vertex v, Count trip) { return s.x[v] == trip && InDegree(v) > 0; }) ==
        "listeners afresh");
}

TEST_CASE("the remarks say what was derived, or what prevents it") {
  const auto remarks = [](const std::string& name, const ir::Schedule& schedule = kAllSavings) {
    std::string all;
    for (const ir::Remark& remark : rtlgen::TrackFrontiers(dsl::LoadProgram(name), schedule).remarks)
      all += remark.text + "\n";
    return all;
  };
  CHECK_CONTAINS(remarks("k-core"), "frontier: pushes only from the vertices for which leaving[v] holds");
  CHECK_CONTAINS(remarks("pagerank"),
                 "every vertex reads the variable from " + PlaceInShipped("pagerank", "Variable<Float32> base"));
  CHECK_CONTAINS(remarks("bfs", {}), "frontier: none, as push=off and skip_blocks=off");
  CHECK_CONTAINS(remarks("bfs", {.vertex_lanes = 1, .edge_lanes = 3, .push = Auto}),
                 "edge_lanes is not vertex_lanes times a power of two");
}

TEST_CASE("a saving that is required and unsafe is refused, and one that is only allowed is left") {
  const auto compile = [](const ir::Program& program, const std::vector<ir::Tuning>& tunings) {
    return rtlgen::CompileDesign(program, {{ir::Preset::kNarrow, tunings}}).dataflow;
  };
  const std::string not_monotone =
      "@loop: in_place=on is impossible here: the term for x may move against its neighbour's value (a sum that can "
      "wrap "
      "does; SaturatingAdd does not). Use in_place=auto to take it only where it is safe";
  CheckMessage(ErrorFrom([&] { compile(Relaxation(kWraps), {{"in_place", On}}); }), not_monotone);
  CHECK_FALSE(compile(Relaxation(kWraps), {{"in_place", Auto}}).host.in_place);
  CHECK(compile(Relaxation(kNext), {{"in_place", Auto}}).host.in_place);
  CheckMessage(ErrorFrom([&] {
                 compile(dsl::LoadProgram("sssp"), {{"push", On}, {"skip_settled", On}});
               }),
               PlaceInShipped("sssp", "RepeatUntil") +
                   ": skip_settled=on is impossible here: no vertex is known to be done with its edges before the loop "
                   "ends. Use skip_settled=auto to take it only where it is safe");
  const ir::Program never_absorbs =
      Relaxation([](Count, Count neighbor) { return neighbor >> 1; }, [](Count, Count least) { return ~least; });
  CheckMessage(
      ErrorFrom([&] {
        compile(never_absorbs, {{"push", On}});
      }),
      "@loop: push=on is impossible here: it was not proved that a term which is given again has no effect, and no "
      "condition on the neighbour alone switches its term off. Use push=auto to take it only where "
      "it is safe");

  CHECK(compile(Relaxation(kNext, kLeast, {.in_place = true}), {}).host.in_place);
  CheckMessage(ErrorFrom([&] { compile(Relaxation(kWraps, kLeast, {.in_place = true}), {}); }), not_monotone);
  CHECK_FALSE(rtlgen::CompileDesign(Relaxation(kNext, kLeast, {.in_place = false}), {{ir::Preset::kFast}})
                  .dataflow.host.in_place);
}

}  // namespace
}  // namespace edgemill::test
