#include "rtlgen/frontier/choice.h"

#include <fmt/format.h>

#include <algorithm>

#include "ir/passes/describe.h"
#include "ir/walk.h"
#include "rtlgen/frontier/facts.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

constexpr Type kTrips = UIntType(32);

class Chooser {
 public:
  Chooser(const Trips& trips, size_t position, const Schedule& schedule)
      : trips_(trips), position_(position), facts_(trips, position), schedule_(schedule), logic_(trips.symbols.logic) {}

  Choice Choose() && {
    frontier_ = {.is_afresh = trips_.loop == nullptr,
                 .silent = logic_.Truth(false),
                 .silent_at_first = logic_.Truth(false),
                 .deaf = facts_.Deaf(),
                 .rests = facts_.Rests()};
    choice_.no_push = trips_.loop == nullptr  ? "the sweep is not repeated"
                      : schedule_.push == Off ? "push=off"
                                              : TryPush();
    const bool must_push = frontier_.rule != Rule::kNone && schedule_.push == On;
    if (frontier_.rule != Rule::kChanged && !must_push && facts_.ChangingVariable()) TryAfresh();
    if (frontier_.rule == Rule::kNone)
      choice_.no_gather = schedule_.skip_blocks == Off ? "skip_blocks=off" : TryGather();
    choice_.no_settling = schedule_.skip_settled == Off ? "skip_settled=off" : TrySettling();
    frontier_.merges = frontier_.rule != Rule::kNone && facts_.MergesEqualNeighbors();
    choice_.verdict = Verdict();
    return std::move(choice_);
  }

 private:
  const Program& Source() const { return trips_.symbols.program; }

  std::string OppositeOf(NodeId condition) const {
    Program holder{
        .parameters = Source().parameters, .properties = Source().properties, .variables = Source().variables};
    const NodeId root = holder.expressions.Import(logic_.nodes, Negated(condition));
    return passes::Describe(holder, root);
  }

  NodeId Negated(NodeId condition) const {
    std::map<NodeId, NodeId> negated;
    for (const NodeId id : logic_.nodes.Cone({&condition, 1})) {
      const Node node = logic_.nodes[id];
      if (node.type != kBool) continue;
      negated[id] =
          node.op == Op::kOr ? logic_.And(negated.at(node.operands[0]), negated.at(node.operands[1])) : logic_.Not(id);
    }
    return negated.at(condition);
  }

  std::string Verdict() const {
    const std::string rest = std::string(frontier_.is_afresh ? ", after a pass over the vertices to find them" : "") +
                             (choice_.no_push.empty() ? "" : ". No push: " + choice_.no_push);
    switch (frontier_.rule) {
      case Rule::kChanged:
        return "pushes from the vertices that changed, since a term that is given again has no effect";
      case Rule::kSpeakers:
        return fmt::format("pushes only from the vertices for which {} holds{}", OppositeOf(frontier_.silent), rest);
      case Rule::kListeners:
        return fmt::format("gathers only for the vertices for which {} holds{}", OppositeOf(frontier_.deaf), rest);
      case Rule::kDependences: return "gathers for the vertices that read something which changed" + rest;
      default: return fmt::format("none, so the sweep is always full{}. No gather: {}", rest, choice_.no_gather);
    }
  }

  // A claim that counts trips may fail once the count wraps in some type, or reaches the number that stands for
  // "never". This is the last such limit below which it holds, with a margin for the few steps that programs add to the
  // count.
  std::optional<NodeId> HorizonOf(const std::function<bool(NodeId)>& holds_before) const {
    const NodeId margin = logic_.nodes.Constant(kTrips, 3);
    const auto limit = [&](NodeId end) { return logic_.Apply(Op::kSaturatingSubtract, kTrips, {end, margin}); };
    const NodeId vertices = limit(logic_.nodes.Leaf(Op::kVertexCount, kTrips)),
                 fewest = limit(logic_.Like(margin, Mask(6)));
    if (!holds_before(logic_.Apply(Op::kMin, kTrips, {vertices, fewest}))) return std::nullopt;
    for (const int bits : {32, 31, 16, 15, 8, 7, 6}) {
      if (const NodeId horizon = limit(logic_.Like(margin, Mask(bits))); holds_before(horizon)) return horizon;
    }
    return holds_before(vertices) ? std::optional(vertices) : std::nullopt;
  }

  // Why pushing from all that are not silent would be safe, but may well take longer than gathering.
  std::string WhyManySpeak() const {
    if (!facts_.SwitchesTerms()) return "no changing condition switches a term off";
    if (schedule_.skip_blocks == Off) return "";
    if (!logic_.IsFalse(frontier_.deaf) && !facts_.DeafFallSilent(frontier_.deaf, frontier_.silent))
      return "vertices that the sweep leaves alone go on giving terms";
    const bool go_on = WhyNoDependences().empty() &&
                       facts_.Lasts(logic_.Not(frontier_.silent), logic_.nodes.Constant(kTrips, UINT32_MAX));
    return go_on ? "a vertex that gives a term goes on giving one" : "";
  }

  std::string TryPush() {
    frontier_.silent = facts_.Silent();
    frontier_.horizon = HorizonOf([&](NodeId horizon) { return facts_.Absorbs(horizon); });
    if (frontier_.horizon) {
      frontier_.rule = Rule::kChanged;
      frontier_.silent_at_first = facts_.SilentAtFirst();
      return "";
    }
    const std::string obstacle = logic_.IsFalse(frontier_.silent)
                                     ? "no condition on the neighbour alone switches its term off"
                                 : schedule_.push == On ? ""
                                                        : WhyManySpeak();
    if (!obstacle.empty()) return "it was not proved that a term which is given again has no effect, and " + obstacle;
    frontier_.rule = Rule::kSpeakers;
    return "";
  }

  // A condition that reads a changing variable picks out one trip's vertices, which are likely to be the fewest.
  void TryAfresh() {
    const Trips alone(trips_, position_);
    const SweepFacts facts(alone, 0);
    const NodeId deaf = facts.Deaf(), silent = facts.Silent();
    const bool can_push = schedule_.push != Off && trips_.ReadsChangingVariable(silent);
    const bool gathers =
        schedule_.skip_blocks != Off && trips_.ReadsChangingVariable(deaf) && !(can_push && schedule_.push == On);
    if (!gathers && !can_push) return;
    frontier_ = {.rule = gathers ? Rule::kListeners : Rule::kSpeakers,
                 .is_afresh = true,
                 .silent = silent,
                 .silent_at_first = logic_.Truth(false),
                 .deaf = deaf,
                 .rests = facts.Rests()};
    choice_.no_push = gathers ? "the sweep picks its vertices by a variable" : "";
  }

  // Why following changes would be safe, but seldom leave anything out.
  std::string WhyAllChanges() const {
    if (!trips_.loop->until && trips_.loop->stable.empty()) return "the loop does not wait for its values to settle";
    if (Rounds(logic_.nodes, facts_.symbolic.sweep)) return "its floats round, and so seldom stand still";
    const auto may_vanish = [&](NodeId id) {
      return logic_.nodes[id].type == kBool || logic_.nodes[id].op == Op::kSubtract || logic_.nodes[id].op == Op::kXor;
    };
    for (const GlobalReduction& reduction : facts_.symbolic.sweep.global_reductions) {
      if (std::ranges::none_of(logic_.nodes.Cone(reduction.terms), may_vanish))
        return fmt::format("the reduction at {} needs every vertex in every trip", ToString(reduction.where));
    }
    return "";
  }

  std::string WhyNoDependences() const {
    if (trips_.loop == nullptr) return "the sweep is not repeated";
    if (const std::optional<VariableId> id = facts_.ChangingVariable()) {
      if (*id == trips_.loop->counter) return "every vertex reads the trip's number";
      const Variable& variable = Source().variables[*id];
      return fmt::format("every vertex reads the variable from {}, which the loop changes", ToString(variable.where));
    }
    return schedule_.skip_blocks == On ? "" : WhyAllChanges();
  }

  std::string TryGather() {
    const std::string obstacle = WhyNoDependences();
    if (!obstacle.empty() && logic_.IsFalse(frontier_.deaf))
      return obstacle + ", and no condition on a vertex alone makes it ignore its edges";
    frontier_.rule = obstacle.empty() ? Rule::kDependences : Rule::kListeners;
    return "";
  }

  std::string TrySettling() {
    if (frontier_.rule == Rule::kNone) return "the sweep has no frontier";
    if (frontier_.is_afresh) return "its frontier is found afresh for each sweep";
    const auto take = [&](Settling settling, const std::function<bool(NodeId)>& holds_before) {
      const std::optional<NodeId> horizon = HorizonOf(holds_before);
      if (horizon) frontier_.settling = settling;
      if (horizon) frontier_.horizon = logic_.Apply(Op::kMin, kTrips, {*horizon, frontier_.horizon.value_or(*horizon)});
      return horizon.has_value();
    };
    if (!logic_.IsFalse(frontier_.deaf) &&
        take(Settling::kByDeafness, [&](NodeId horizon) { return facts_.Lasts(frontier_.deaf, horizon); }))
      return "";
    if (frontier_.rule == Rule::kChanged && std::ranges::count_if(trips_.body, IsSweep) == 1 &&
        take(Settling::kByBestTerm, [&](NodeId horizon) { return facts_.SettlesByBestTerm(horizon); }))
      return "";
    return "no vertex is known to be done with its edges before the loop ends";
  }

  const Trips& trips_;
  const size_t position_;
  const SweepFacts facts_;
  const Schedule& schedule_;
  const Logic& logic_;
  Choice choice_;
  SweepFrontier& frontier_ = choice_.frontier;
};

}  // namespace

Choice ChooseFrontier(const Trips& trips, size_t position, const Schedule& schedule) {
  return Chooser(trips, position, schedule).Choose();
}

bool Rounds(const Expressions& nodes, const Sweep& sweep) {
  for (const EdgeReduction& reduction : sweep.edge_reductions) {
    for (size_t field = 0; field < reduction.terms.size(); ++field) {
      if (RoundsByOrder(nodes, reduction.reducer, field)) return true;
    }
  }
  return false;
}

}  // namespace edgemill::rtlgen
