#include "rtlgen/lowering/traversal.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "ir/walk.h"
#include "rtlgen/lowering/traversal_proof.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

Proof Unless(bool blocked, std::string obstacle, const Proof& proof) {
  return proof.Holds() && blocked ? Proof{std::move(obstacle)} : proof;
}

}  // namespace

TraversalPlan PlanTraversals(const Program& program, const Schedule& schedule, target::Beat beat) {
  // One beat holds a listed row's offsets, which are one more than its vertices.
  const uint32_t most_lanes = beat.Words() / 2;
  TraversalPlan plan;
  bool one_settles = false;
  for (const Loop* loop : Loops(program)) {
    if (!IsInnermost(*loop)) continue;
    const auto choose = [&](std::string_view knob, Mode wish, std::string_view saving, const Proof& proof) {
      if (wish == On && !proof.Holds()) {
        throw UserError(fmt::format("{}: {}=on is impossible here: {}. Use {}=auto to take it only where it is safe",
                                    ToString(loop->where), knob, proof.obstacle, knob));
      }
      const bool is_taken = proof.Holds() && wish != Off && !schedule.IsScheduled();
      const std::string verdict = !proof.Holds() ? "no: " + proof.obstacle
                                  : wish == Off  ? fmt::format("proved safe, but {}=off", knob)
                                  : !is_taken    ? "proved safe, but engine=scheduled makes every sweep full"
                                                 : "proved safe, and done";
      plan.remarks.push_back({loop->where, "traversal", fmt::format("{}: {}", saving, verdict)});
      return is_taken;
    };
    const TraversalProofs proofs = ProveTraversal(program, *loop);
    constexpr const char* kExclusive = "a vertex that is updated in place may improve after its first finite value";
    Savings savings;
    savings.in_place = choose("in_place", schedule.in_place, "update in place",
                              Unless(schedule.skip_settled == On, kExclusive, proofs.monotone));
    savings.skips_blocks =
        choose("skip_blocks", schedule.skip_blocks, "skip partitions that did not change", proofs.absorbs);
    savings.pushes = choose("push", schedule.push, "push from a small frontier and skip what it does not reach",
                            Unless(schedule.vertex_lanes > most_lanes,
                                   fmt::format("it needs vertex_lanes of {} or fewer", most_lanes), proofs.absorbs));
    Proof settles = Unless(savings.in_place, kExclusive, proofs.settles);
    settles = Unless(!savings.pushes, "vertices are skipped only after a push", settles);
    savings.skips_settled = choose("skip_settled", schedule.skip_settled, "skip settled vertices",
                                   Unless(one_settles, "an earlier loop has the one test for it", settles));
    one_settles |= savings.skips_settled;
    if (savings.Any()) plan.loops[loop->counter] = savings;
  }
  return plan;
}

}  // namespace edgemill::rtlgen
