// What is proved of a traversal, and the near misses of which it must not be.
#include <doctest/doctest.h>

#include "dsl/load_program.h"
#include "ir/walk.h"
#include "rtlgen/design.h"
#include "rtlgen/lowering/traversal_proof.h"
#include "rtlgen/modules/fanout_trees.h"
#include "tests/common/fixtures.h"
#include "tests/dsl/sketch.h"

namespace edgemill::test {
namespace {

// The proofs that hold: (a)bsorbs, (m)onotone, (s)ettles.
std::string Proved(const ir::Program& program) {
  const rtlgen::TraversalProofs proofs = rtlgen::ProveTraversal(program, *ir::Loops(program).front());
  return std::string(proofs.absorbs.Holds() ? "a" : "") + (proofs.monotone.Holds() ? "m" : "") +
         (proofs.settles.Holds() ? "s" : "");
}

using Term = std::function<Count(Count own, Count neighbor)>;

ir::Program Relaxation(
    const Term& term, const Term& update = [](Count own, Count least) { return Min(own, least); },
    const Directives& directives = {}) {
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

const Term kNext = [](Count, Count neighbor) { return SaturatingAdd(neighbor, 1); };
const Term kWraps = [](Count, Count neighbor) { return neighbor + 1; };

TEST_CASE("the shipped traversals are proved as far as is true") {
  CHECK(Proved(dsl::LoadProgram("bfs")) == "ams");
  for (const char* name : {"wcc", "sssp", "widest-path"}) CHECK(Proved(dsl::LoadProgram(name)) == "am");
  for (const char* name : {"pagerank", "k-core"}) CHECK(Proved(dsl::LoadProgram(name)).empty());
}

TEST_CASE("near misses are not proved") {
  CHECK(Proved(Relaxation(kNext)) == "am");  // Its starting values differ.
  CHECK(Proved(Relaxation(kNext, [](Count own, Count least) { return Select(least < own, least, own); })) == "am");
  CHECK(Proved(Relaxation(kWraps)) == "a");
  CHECK(Proved(Relaxation([](Count, Count neighbor) { return SaturatingSubtract(100, neighbor); })) == "a");
  CHECK(Proved(Relaxation([](Count, Count neighbor) { return Select(neighbor < 5, 9, neighbor); })) == "a");
  CHECK(Proved(Relaxation([](Count, Count neighbor) { return neighbor & 6; })) == "a");
  CHECK(Proved(Relaxation([](Count own, Count neighbor) { return SaturatingAdd(neighbor, own >> 1); })).empty());
  CHECK(Proved(Relaxation(kNext, [](Count, Count least) { return least; })).empty());
  CHECK(Proved(Relaxation(kNext, [](Count own, Count least) { return Max(own, least); })).empty());
}

TEST_CASE("a saving that is required and unsafe is refused, and one that is only allowed is left") {
  const auto compile = [](const ir::Program& program, const std::vector<ir::Tuning>& tunings) {
    return rtlgen::CompileDesign(program, {{ir::Preset::kNarrow, tunings}}).dataflow;
  };
  CheckMessage(ErrorFrom([&] {
                 compile(Relaxation(kWraps), {{"in_place", 1}});
               }),
               "@loop: in_place=on is impossible here: the term for x may move against its neighbour's value (a sum "
               "that can wrap does; SaturatingAdd does not). Use in_place=auto to take it only where it is safe");
  CHECK_FALSE(compile(Relaxation(kWraps), {{"in_place", 2}}).host.in_place);
  CHECK(compile(Relaxation(kNext), {{"in_place", 2}}).host.in_place);
  const ir::Program bfs = dsl::LoadProgram("bfs");
  CheckMessage(ErrorFrom([&] {
                 compile(bfs, {{"in_place", 1}, {"push", 1}, {"skip_settled", 1}});
               }),
               PlaceInShipped("bfs", "RepeatUntil") +
                   ": in_place=on is impossible here: a vertex that is updated in place may improve after its first "
                   "finite value. Use in_place=auto to take it only where it is safe");

  const Term least = [](Count own, Count reduced) { return Min(own, reduced); };
  CHECK(compile(Relaxation(kNext, least, {.in_place = true}), {}).host.in_place);
  CheckMessage(ErrorFrom([&] { compile(Relaxation(kWraps, least, {.in_place = true}), {}); }),
               "@loop: in_place=on is impossible here: the term for x may move against its neighbour's value (a sum "
               "that can wrap does; SaturatingAdd does not). Use in_place=auto to take it only where it is safe");
  CHECK_FALSE(rtlgen::CompileDesign(Relaxation(kNext, least, {.in_place = false}), {{ir::Preset::kFast}})
                  .dataflow.host.in_place);
}

TEST_CASE("a fan-out tree keeps to its bounds") {
  CHECK(rtlgen::PlanFanoutTree({}, 16, 2).levels == 0);
  CHECK(rtlgen::PlanFanoutTree({.fanout_threshold = 0}, 32, 64).levels == 0);
  const rtlgen::FanoutTree by_fanout = rtlgen::PlanFanoutTree({.fanout = 4}, 32, 2);
  CHECK(by_fanout.leaves == 32);
  CHECK(by_fanout.levels == 3);
  CHECK(by_fanout.nodes == 32 + 8 + 2);
  const rtlgen::FanoutTree by_nodes = rtlgen::PlanFanoutTree({.fanout_nodes = 10}, 32, 2);
  CHECK(by_nodes.nodes == 10);
  CHECK(by_nodes.fanout == 4);
}

}  // namespace
}  // namespace edgemill::test
