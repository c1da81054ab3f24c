#include "rtlgen/frontier/derive.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <list>

#include "edgemill/support/error.h"
#include "ir/passes/describe.h"
#include "rtlgen/frontier/facts.h"
#include "rtlgen/frontier/monotone.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

const Sweep* EdgeSweepOf(const Statement& statement) {
  const auto* sweep = std::get_if<Sweep>(&statement.action);
  return sweep != nullptr && !sweep->edge_reductions.empty() ? sweep : nullptr;
}

// A claim that counts trips may fail once the count wraps in some type. This is the last such limit below which it
// holds, with a margin for the few steps that programs add to the count.
std::optional<uint32_t> HorizonOf(const std::function<bool(uint32_t)>& holds_before) {
  const auto limit = [](int bits) { return static_cast<uint32_t>(Mask(bits) - 3); };
  if (!holds_before(limit(7))) return std::nullopt;
  for (const int bits : {32, 31, 16, 15, 8}) {
    if (holds_before(limit(bits))) return limit(bits);
  }
  return limit(7);
}

// Chooses for one sweep over edges, and keeps the reasons against what it does not take.
class SweepChoice {
 public:
  SweepChoice(const Trips& trips, size_t position, const Schedule& schedule)
      : trips_(trips), facts_(trips, position), schedule_(schedule), logic_(trips.symbols.logic) {
    frontier.silent = frontier.silent_at_first = logic_.Truth(false);
    frontier.deaf = facts_.Deaf();
    frontier.rests = facts_.Rests();
    if (trips.loop != nullptr) no_push = schedule.push == Off ? "push=off" : TryPush();
    frontier.merges = frontier.rule != Rule::kNone && facts_.MergesEqualNeighbors();
    if (frontier.rule == Rule::kNone) no_gather = schedule.skip_blocks == Off ? "skip_blocks=off" : TryGather();
    if (trips.loop != nullptr) no_settling = schedule.skip_settled == Off ? "skip_settled=off" : TrySettling();
  }

  std::string Verdict() const {
    const auto opposite_of = [&](NodeId condition) {
      Program holder{
          .parameters = Source().parameters, .properties = Source().properties, .variables = Source().variables};
      const NodeId root = holder.expressions.Import(logic_.nodes, logic_.Not(condition));
      return passes::Describe(holder, root);
    };
    switch (frontier.rule) {
      case Rule::kChanged:
        return "pushes from the vertices that changed, since a term that is given again has no effect";
      case Rule::kSpeakers:
        return fmt::format("pushes only from the vertices for which {} holds, since the others give nothing",
                           opposite_of(frontier.silent));
      case Rule::kListeners:
        return fmt::format("gathers only for the vertices for which {} holds, since the others ignore their edges",
                           opposite_of(frontier.deaf));
      case Rule::kDependences: return "gathers for the vertices that read something which changed";
      default: return fmt::format("none, so the sweep is always full. No push: {}. No gather: {}", no_push, no_gather);
    }
  }

  SweepFrontier frontier;
  std::string no_push = "the sweep is not repeated", no_gather, no_settling;

 private:
  const Program& Source() const { return trips_.symbols.program; }

  std::string TryPush() {
    frontier.silent = facts_.Silent();
    frontier.horizon = HorizonOf([&](uint32_t horizon) { return facts_.Absorbs(horizon); });
    if (frontier.horizon) {
      frontier.rule = Rule::kChanged;
      frontier.silent_at_first = facts_.SilentAtFirst();
      return "";
    }
    // A value that merely happens to be zero is seldom worth the hardware.
    if (logic_.IsFalse(frontier.silent) || (schedule_.push == Auto && !facts_.SwitchesTerms())) {
      return "a term that a neighbour gives again may have an effect, and no changing condition on the neighbour alone "
             "switches its term off";
    }
    const auto go_on_speaking = [&] { return facts_.Lasts(logic_.Not(frontier.silent), UINT32_MAX); };
    if (schedule_.push == Auto && schedule_.skip_blocks != Off && WhyNoDependences().empty() && go_on_speaking())
      return "a vertex that gives a term goes on giving one";
    frontier.rule = Rule::kSpeakers;
    return "";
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
      const Variable& variable = Source().variables[*id];
      return fmt::format("every vertex reads the variable from {}, which the loop changes", ToString(variable.where));
    }
    return schedule_.skip_blocks == On ? "" : WhyAllChanges();
  }

  std::string TryGather() {
    const std::string obstacle = WhyNoDependences();
    if (!obstacle.empty() && logic_.IsFalse(frontier.deaf))
      return obstacle + ", and no condition on a vertex alone makes it ignore its edges";
    frontier.rule = obstacle.empty() ? Rule::kDependences : Rule::kListeners;
    return "";
  }

  std::string TrySettling() {
    if (frontier.rule == Rule::kNone) return "the sweep has no frontier";
    const auto take = [&](Settling settling, const std::function<bool(uint32_t)>& holds_before) {
      const std::optional<uint32_t> horizon = HorizonOf(holds_before);
      if (horizon) frontier.settling = settling;
      if (horizon) frontier.horizon = std::min(*horizon, frontier.horizon.value_or(UINT32_MAX));
      return horizon.has_value();
    };
    const auto is_sweep = [](const Statement& statement) { return std::holds_alternative<Sweep>(statement.action); };
    if (!logic_.IsFalse(frontier.deaf) &&
        take(Settling::kByDeafness, [&](uint32_t horizon) { return facts_.Lasts(frontier.deaf, horizon); }))
      return "";
    if (frontier.rule == Rule::kChanged && std::ranges::count_if(trips_.body, is_sweep) == 1 &&
        take(Settling::kByBestTerm, [&](uint32_t horizon) { return facts_.SettlesByBestTerm(horizon); }))
      return "";
    return "no vertex is known to be done with its edges before the loop ends";
  }

  const Trips& trips_;
  const SweepFacts facts_;
  const Schedule& schedule_;
  const Logic& logic_;
};

class Deriver {
 public:
  Deriver(const Program& program, const Schedule& schedule) : symbols_(program), schedule_(schedule) {}

  Frontiers Derive() && {
    Visit(symbols_.program.body);
    found_.nodes = std::move(symbols_.nodes);
    return std::move(found_);
  }

 private:
  void Visit(const Block& block) {
    for (const Statement& statement : block) {
      const auto* loop = std::get_if<Loop>(&statement.action);
      if (loop != nullptr && IsInnermost(*loop)) DeriveLoop(statement, *loop);
      if (loop != nullptr && !IsInnermost(*loop)) Visit(loop->body);
      if (EdgeSweepOf(statement) != nullptr) DeriveAlone(statement);
    }
  }

  void Remark(const SourceLine& where, std::string_view saving, const std::string& verdict) {
    found_.remarks.push_back({where, "traversal", fmt::format("{}: {}", saving, verdict)});
  }

  // Its condition is judged afresh each time, and so may read any variable.
  bool DeriveAlone(const Statement& statement) {
    if (schedule_.skip_blocks == Off || !LanesObstacle().empty()) return false;
    const Trips trips(symbols_, prover_, statement);
    const SweepChoice choice(trips, 0, schedule_);
    if (choice.frontier.rule == Rule::kNone) return false;
    found_.regions[&statement] = {choice.frontier};
    Remark(EdgeSweepOf(statement)->where, "frontier", choice.Verdict());
    return true;
  }

  std::string LanesObstacle() const {
    return std::has_single_bit(schedule_.edge_lanes / schedule_.vertex_lanes)
               ? ""
               : "edge_lanes is not vertex_lanes times a power of two";
  }

  static void Insist(const Loop& loop, std::string_view knob, Mode wish, const std::string& obstacle) {
    if (wish != On || obstacle.empty()) return;
    throw UserError(fmt::format("{}: {}=on is impossible here: {}. Use {}=auto to take it only where it is safe",
                                ToString(loop.where), knob, obstacle, knob));
  }

  // A saving that is required must serve one of a loop's sweeps.
  void DeriveLoop(const Statement& statement, const Loop& loop) {
    if (std::ranges::none_of(loop.body, EdgeSweepOf)) return;
    const std::string no_place = schedule_.in_place == Off ? "in_place=off" : WhyOrderMatters(symbols_.program, loop);
    Insist(loop, "in_place", schedule_.in_place, no_place);
    Remark(loop.where, "update in place", no_place.empty() ? "done" : "no, as " + no_place);

    const std::string unsought =
        schedule_.push == Off && schedule_.skip_blocks == Off ? "push=off and skip_blocks=off" : LanesObstacle();
    Obstacles obstacles{unsought, unsought, unsought};
    std::vector<SweepFrontier> sweeps(1);
    if (unsought.empty()) sweeps = DeriveSweeps(statement, obstacles);
    if (!unsought.empty()) Remark(loop.where, "frontier", "none, as " + unsought);
    Insist(loop, "push", schedule_.push, obstacles.push);
    Insist(loop, "skip_blocks", schedule_.skip_blocks, obstacles.frontier);
    Insist(loop, "skip_settled", schedule_.skip_settled, obstacles.settling);
    sweeps.front().in_place = no_place.empty();
    if (no_place.empty() || HasRule(sweeps)) found_.regions[&statement] = std::move(sweeps);
  }

  struct Obstacles {
    std::string push, frontier, settling;
  };

  std::vector<SweepFrontier> DeriveSweeps(const Statement& loop, Obstacles& obstacles) {
    const Trips trips(symbols_, prover_, loop);
    std::vector<SweepFrontier> sweeps;
    std::list<std::pair<const Statement*, SweepChoice>> choices;
    for (size_t position = 0; position < trips.body.size(); ++position) {
      const Statement& statement = trips.body[position];
      if (EdgeSweepOf(statement) != nullptr) {
        choices.emplace_back(&statement, SweepChoice(trips, position, schedule_));
        sweeps.push_back(choices.back().second.frontier);
      } else if (std::holds_alternative<Sweep>(statement.action)) {
        sweeps.push_back({.rests = SweepFacts(trips, position).Rests()});
      }
    }
    const SweepChoice& first = choices.front().second;
    obstacles = {first.no_push, first.no_gather, first.no_settling};
    for (const auto& [statement, choice] : choices) {
      const bool is_alone = !HasRule(sweeps) && DeriveAlone(*statement);
      if (choice.no_push.empty()) obstacles.push.clear();
      if (choice.no_gather.empty() || is_alone) obstacles.frontier.clear();
      if (choice.no_settling.empty()) obstacles.settling.clear();
      if (is_alone) continue;
      const SourceLine& where = EdgeSweepOf(*statement)->where;
      Remark(where, "frontier", choice.Verdict());
      if (choice.frontier.rule != Rule::kNone)
        Remark(where, "skip settled vertices", choice.no_settling.empty() ? "done" : "no, as " + choice.no_settling);
    }
    return sweeps;
  }

  Symbols symbols_;
  Prover prover_{symbols_.nodes};
  const Schedule& schedule_;
  Frontiers found_;
};

}  // namespace

bool Rounds(const Expressions& nodes, const Sweep& sweep) {
  for (const EdgeReduction& reduction : sweep.edge_reductions) {
    for (size_t field = 0; field < reduction.terms.size(); ++field) {
      if (RoundsByOrder(nodes, reduction.reducer, field)) return true;
    }
  }
  return false;
}

Frontiers DeriveFrontiers(const Program& program, const Schedule& schedule) {
  return Deriver(program, schedule).Derive();
}

}  // namespace edgemill::rtlgen
