#include "rtlgen/frontier/derive.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "edgemill/support/error.h"
#include "ir/schedule/geometry.h"
#include "rtlgen/frontier/facts.h"
#include "rtlgen/frontier/monotone.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

constexpr const char* kSpent = "the program's proofs have used all the work that they are allowed";

const Sweep* EdgeSweepOf(const Statement& statement) {
  const auto* sweep = std::get_if<Sweep>(&statement.action);
  return sweep != nullptr && !sweep->edge_reductions.empty() ? sweep : nullptr;
}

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

  void DeriveAlone(const Statement& statement) {
    if (schedule_.skip_blocks == Off || !WhyNotSought({&statement, 1}).empty()) return;
    const Choice choice = ChooseFrontier(Trips(symbols_, prover_, statement), 0, schedule_);
    if (choice.frontier.rule == Rule::kNone) return;
    found_.regions[&statement] = {choice.frontier};
    Remark(EdgeSweepOf(statement)->where, "frontier", choice.verdict);
  }

  std::string WhyNotSought(std::span<const Statement> sweeps) const {
    if (prover_.IsSpent()) return kSpent;
    // Each brings state that every other must pass on.
    constexpr size_t kMostFrontiers = 48;
    size_t frontiers = std::ranges::count_if(sweeps, EdgeSweepOf);
    for (const auto& [statement, region] : found_.regions) frontiers += std::ranges::count_if(region, HasOwnRule);
    if (frontiers > kMostFrontiers) return fmt::format("a program has frontiers for at most {} sweeps", kMostFrontiers);
    if (!std::has_single_bit(schedule_.channels)) return "channels is not a power of two";
    return CanSweepThinly(schedule_.edge_lanes, schedule_.vertex_lanes)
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

    const std::string unsought = schedule_.push == Off && schedule_.skip_blocks == Off ? "push=off and skip_blocks=off"
                                                                                       : WhyNotSought(loop.body);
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
    std::vector<Choice> choices;
    for (size_t position = 0; position < trips.body.size(); ++position) {
      const auto* sweep = std::get_if<Sweep>(&trips.body[position].action);
      if (sweep == nullptr) continue;
      if (prover_.IsSpent()) {
        obstacles = {kSpent, kSpent, kSpent};
        Remark(trips.loop->where, "frontier", std::string("none, as ") + kSpent);
        return std::vector<SweepFrontier>(1);
      }
      if (sweep->edge_reductions.empty()) {
        sweeps.push_back({.rests = SweepFacts(trips, position).Rests()});
        continue;
      }
      const Choice& choice = choices.emplace_back(ChooseFrontier(trips, position, schedule_));
      sweeps.push_back(choice.frontier);
      Remark(sweep->where, "frontier", choice.verdict);
      if (choice.frontier.rule != Rule::kNone)
        Remark(sweep->where, "skip settled vertices",
               choice.no_settling.empty() ? "done" : "no, as " + choice.no_settling);
    }
    // An empty reason comes first.
    const auto against = [&](std::string Choice::*reason) { return std::ranges::min(choices, {}, reason).*reason; };
    obstacles = {against(&Choice::no_push), against(&Choice::no_gather), against(&Choice::no_settling)};
    return sweeps;
  }

  Symbols symbols_;
  Prover prover_{symbols_.nodes};
  const Schedule& schedule_;
  Frontiers found_;
};

}  // namespace

Frontiers DeriveFrontiers(const Program& program, const Schedule& schedule) {
  return Deriver(program, schedule).Derive();
}

}  // namespace edgemill::rtlgen
