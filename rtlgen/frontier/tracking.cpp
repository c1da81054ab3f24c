#include "rtlgen/frontier/tracking.h"

#include <algorithm>

#include "ir/walk.h"
#include "rtlgen/frontier/retain.h"
#include "rtlgen/frontier/settler.h"
#include "rtlgen/frontier/symbolic.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using Kind = TrackedSweep::Kind;

constexpr Type kCost = UIntType(32), kTripType = UIntType(32);

PropertyId AddColumn(Program& program, const std::string& name, int bits) {
  const PropertyId id = passes::AddProperty(program, name, UIntType(bits), {});
  program.properties[id].source = Property::Source::kInput;
  return id;
}

// Rewrites one innermost loop, or one lone sweep.
class RegionTracker : Logic {
 public:
  RegionTracker(TrackedProgram& tracked, const Statement& statement, const std::vector<SweepFrontier>& frontiers,
                const Expressions& conditions)
      : Logic(tracked.program.expressions),
        tracked_(tracked),
        program_(tracked.program),
        state_(*tracked.state),
        loop_(std::get_if<Loop>(&statement.action)),
        body_(loop_ != nullptr ? std::span(loop_->body) : std::span(&statement, 1)) {
    for (const Statement& each : body_) {
      if (const auto* sweep = std::get_if<Sweep>(&each.action))
        AddMember(*sweep, frontiers[members_.size()], conditions);
    }
  }

  // `may_idle` says that only the properties matter of what the loop does.
  void AppendTo(Block& block, bool may_idle) {
    if (!std::ranges::all_of(members_, [](const Member& member) { return member.frontier.is_afresh; })) Prime(block);
    Block body;
    for (size_t next = 0; const Statement& statement : body_) {
      if (std::holds_alternative<Sweep>(statement.action)) {
        Track(next++, loop_ != nullptr ? body : block);
      } else {
        body.push_back(statement);
      }
    }
    if (loop_ == nullptr) return;
    if (may_idle) WatchForIdling(body);
    Loop loop = *loop_;
    loop.body = std::move(body);
    block.push_back({std::move(loop)});
  }

 private:
  // The vertices whose lists a sweep follows.
  struct Selection {
    uint32_t list;
    NodeId listed;
  };

  // One of the user's sweeps.
  struct Member {
    const Sweep& sweep;
    SweepFrontier frontier;
    std::set<PropertyId> of_own, of_neighbors;  // What it reads.
    std::optional<PropertyId> speaks;  // What neighbours read of the vertex has changed since the sweep last ran.
    std::optional<PropertyId> due;     // Anything has changed on which the vertex depends.
    std::optional<Selection> marked_from, selection;
    TrackedSweep::Marking marking{};
    std::optional<Settler> settler;
  };

  NodeId Own(PropertyId id) const { return nodes.Leaf(Op::kOwnProperty, program_.properties[id].type, id); }
  NodeId Read(VariableId id) const { return passes::ReadVariable(program_, id); }
  VariableId NewVariable(const char* name, Type type) const { return passes::AddVariable(program_, name, type, {}); }
  NodeId Changes(const Sweep& sweep, const std::set<PropertyId>& watched) const {
    return ChangesAny(nodes, sweep, watched).value_or(Truth(false));
  }

  NodeId IsDue(const Member& member) const { return Or(Own(*member.due), Read(member.marking.is_off)); }

  uint32_t ListOf(const EdgeList& edges) {
    std::vector<FrontierState::List>& lists = state_.lists;
    const size_t index = std::ranges::find(lists, edges, &FrontierState::List::edges) - lists.begin();
    if (index == lists.size())
      lists.push_back({edges, AddColumn(program_, "list_first", kListFirstBits),
                       AddColumn(program_, "list_count", kListCountBits)});
    return static_cast<uint32_t>(index);
  }

  void AddMember(const Sweep& sweep, SweepFrontier frontier, const Expressions& conditions) {
    const bool has_rule = frontier.rule != Rule::kNone;
    if (has_rule || sweep.edge_reductions.empty()) frontier.rests = nodes.Import(conditions, frontier.rests);
    for (NodeId* condition : {&frontier.silent, &frontier.silent_at_first, &frontier.deaf})
      *condition = has_rule ? nodes.Import(conditions, *condition) : Truth(false);
    if (frontier.horizon) frontier.horizon = nodes.Import(conditions, *frontier.horizon);
    Member& member = members_.emplace_back(sweep, frontier);
    passes::Reads of_edges, all;
    Sweep copy = sweep;
    passes::ForEachRoot(copy, [&](NodeId root, Level level) {
      if (level == Level::kOfEdge) of_edges.Add(nodes, root);
      if (level != Level::kHint) all.Add(nodes, root);
    });
    std::tie(member.of_own, member.of_neighbors) = std::tie(all.own, all.neighbor);
    if (frontier.rule == Rule::kChanged || frontier.rule == Rule::kDependences)
      member.speaks = passes::AddProperty(program_, "speaks", kBool, {});
    if (frontier.rule == Rule::kDependences) {
      member.due = passes::AddProperty(program_, "due", kBool, {});
      member.frontier.rests = Not(Own(*member.due));
      member.marked_from = {ListOf({sweep.direction}), Own(*member.speaks)};
      member.marking = {NewVariable("marking_is_off", kBool), NewVariable("marking_cost", kCost)};
    }
    if (frontier.rule == Rule::kChanged || frontier.rule == Rule::kSpeakers) {
      member.selection = {ListOf({sweep.direction, false, of_edges.own_side, Rounds(nodes, sweep)}),
                          And(Not(frontier.silent), member.speaks ? Own(*member.speaks) : Truth(true))};
    } else if (has_rule) {
      member.selection = {ListOf({sweep.direction, true, false, Rounds(nodes, sweep)}),
                          And(Not(frontier.deaf), member.due ? IsDue(member) : Truth(true))};
    }
    if (frontier.settling != Settling::kNever)
      member.settler.emplace(program_, state_, sweep, frontier, member.selection->listed);
  }

  // Whether one of the sweeps would do something with the vertex, though it were given no term. Of those whose
  // frontiers are found afresh, only `imminent` counts.
  NodeId Awake(NodeId is_noted, const Member* imminent = nullptr) const {
    NodeId awake = Truth(false);
    for (const Member& member : members_) {
      if (member.frontier.is_afresh && &member != imminent) continue;
      if (member.selection || member.sweep.edge_reductions.empty()) awake = Or(awake, Not(member.frontier.rests));
      if (member.marked_from) awake = Or(awake, member.marked_from->listed);
      if (!member.selection) continue;
      // Once such a vertex is in the list, it has only to stop speaking, which can wait.
      const bool can_sleep = members_.size() == 1 && member.frontier.rule == Rule::kChanged;
      awake = Or(awake, And(member.selection->listed, can_sleep ? Not(is_noted) : Truth(true)));
    }
    return awake;
  }

  TrackedSweep::Listing ListingOf(const Sweep& sweep, const Selection& selection) const {
    const FrontierState::List& list = state_.lists[selection.list];
    return {And(IsVertex(nodes, state_), After(sweep, selection.listed)), Own(list.first), Own(list.count)};
  }

  void ReduceCost(Sweep& sweep, const TrackedSweep::Listing& listing, VariableId target) const {
    const NodeId packets = Apply(Op::kAdd, kCost, {Apply(Op::kCast, kCost, {listing.count}), nodes.Constant(kCost, 1)});
    const NodeId cost =
        Select(Same(listing.count, Like(listing.count, Mask(kListCountBits))), Like(packets, Largest(kCost)), packets);
    sweep.global_reductions.push_back(
        {ReducerOf(Op::kSaturatingAdd, kCost), {Select(listing.listed, cost, Like(cost, 0))}, {target}});
  }

  // It lists for `next`: for its marking, if that is on and is still to come.
  TrackedSweep& Append(Block& block, Sweep sweep, Kind kind, const Member* next, bool is_marked = false) {
    TrackedSweep tracked{.kind = kind,
                         .awake = And(IsVertex(nodes, state_), After(sweep, Awake(Read(state_.notes), next)))};
    if (next != nullptr && next->selection) {
      TrackedSweep::Listing listing = ListingOf(sweep, *next->selection);
      if (next->marked_from && !is_marked) {
        const TrackedSweep::Listing changed = ListingOf(sweep, *next->marked_from);
        const NodeId is_off = Read(next->marking.is_off);
        listing = {Select(is_off, listing.listed, changed.listed), Select(is_off, listing.first, changed.first),
                   Select(is_off, listing.count, changed.count)};
        ReduceCost(sweep, changed, next->marking.cost);
      }
      ReduceCost(sweep, listing, state_.cost);
      listing.listed = And(listing.listed, Not(Same(listing.count, Like(listing.count, 0))));
      tracked.listing = listing;
    }
    block.push_back({std::move(sweep)});
    return *tracked_.sweeps.emplace_back(SweepFrontier{}, tracked).tracked;
  }

  // The one for which a sweep lists, if it comes just before the member at `index`.
  const Member* Successor(size_t index) const {
    const Member& member = members_[index % members_.size()];
    return member.frontier.is_afresh ? nullptr : &member;
  }

  void Prime(Block& block) {
    Sweep sweep;
    for (const Member& member : members_) {
      if (member.speaks) sweep.updates.push_back({*member.speaks, Not(member.frontier.silent_at_first)});
      if (member.due) sweep.updates.push_back({*member.due, Truth(true)});
      if (member.due) block.push_back({Assign{member.marking.is_off, Truth(true)}});
      if (member.settler) member.settler->Prime(block, sweep);
    }
    Append(block, std::move(sweep), Kind::kPrimes, Successor(0));
  }

  void MarkDue(const Member& member, Block& block) {
    const NodeId is_full = Not(Read(state_.thin));
    const NodeId due = Or(Or(Own(*member.due), is_full), nodes.Leaf(Op::kReduced, kBool));
    const Sweep sweep{member.sweep.direction, {{ReducerOf(Op::kOr, kBool), {Truth(true)}}}, {{*member.due, due}}};
    Append(block, {}, Kind::kRelists, &member).list = member.marked_from->list;
    TrackedSweep& marks = Append(block, sweep, Kind::kMarks, &member, true);
    marks.list = member.marked_from->list;
    marks.merges = true;
    marks.marking = member.marking;
    block.push_back({Assign{member.marking.is_off, Or(Read(member.marking.is_off), is_full)}});
  }

  // A vertex that is not due has gathered nothing, and so must do nothing. One that gives a global term stays due.
  void RunOnlyWhatIsDue(const Member& member, Sweep& sweep) const {
    const NodeId runs = Or(IsDue(member), Not(Read(state_.thin)));
    NodeId gives = Truth(false);
    for (Update& update : sweep.updates) update.value = Select(runs, update.value, Own(update.property));
    for (GlobalReduction& reduction : sweep.global_reductions) {
      const NodeList identity = Identity(reduction.reducer);
      for (size_t field = 0; field < identity.size(); ++field)
        reduction.terms[field] = Select(runs, reduction.terms[field], identity[field]);
      gives = Or(gives, Not(Same(reduction.terms, identity)));
    }
    sweep.updates.push_back({*member.due, Or(gives, Changes(sweep, member.of_own))});
  }

  void NoteChanges(const Member& running, Sweep& sweep) const {
    for (const Member& member : members_) {
      const bool is_other = &member != &running;
      const NodeId is_news = Changes(sweep, member.of_neighbors);
      if (member.speaks && (!is_other || !IsFalse(is_news)))
        sweep.updates.push_back({*member.speaks, is_other ? Or(Own(*member.speaks), is_news) : is_news});
      if (!member.due || !is_other) continue;
      std::set<PropertyId> watched = member.of_own;
      for (const Update& update : member.sweep.updates) watched.insert(update.property);
      if (const std::optional<NodeId> changes = ChangesAny(nodes, sweep, watched))
        sweep.updates.push_back({*member.due, Or(Own(*member.due), *changes)});
    }
  }

  void KeepWithinHorizon(const Member& member, Block& block) const {
    const NodeId trip = Read(loop_->counter), is_proved = Less(trip, *member.frontier.horizon);
    const auto else_largest = [&](VariableId id) {
      block.push_back({Assign{id, Select(is_proved, Read(id), Like(Read(id), Largest(program_.variables[id].type)))}});
    };
    if (member.frontier.rule == Rule::kChanged) else_largest(state_.cost);
    if (member.settler) else_largest(member.settler->last_tile);
  }

  void WatchForIdling(Block& body) const {
    FrontierState::Idling idling{.horizon = nodes.Constant(kTripType, UINT32_MAX)};
    for (const Member& member : members_) {
      if (member.frontier.is_afresh || (!member.selection && !member.sweep.edge_reductions.empty())) return;
      if (member.frontier.horizon)
        idling.horizon = Apply(Op::kMin, kTripType, {idling.horizon, *member.frontier.horizon});
    }
    idling.any_busy = NewVariable("any_busy", kBool);
    Sweep* last = nullptr;
    passes::ForEachSweep(body, [&](Sweep& sweep) { last = &sweep; });
    last->global_reductions.push_back(
        {ReducerOf(Op::kOr, kBool), {After(*last, Awake(Truth(false)))}, {idling.any_busy}});
    state_.idling[loop_->counter] = idling;
  }

  void Track(size_t index, Block& block) {
    const Member& member = members_[index];
    Sweep sweep = member.sweep;
    if (member.frontier.horizon) KeepWithinHorizon(member, block);
    if (member.due) MarkDue(member, block);
    if (member.due) RunOnlyWhatIsDue(member, sweep);
    NoteChanges(member, sweep);
    const Block after = member.settler ? member.settler->Track(block, sweep) : Block();
    if (member.selection)
      Append(block, {}, member.frontier.is_afresh ? Kind::kPrimes : Kind::kRelists, &member, true).list =
          member.selection->list;
    const Kind kind = member.selection                       ? Kind::kFollows
                      : member.sweep.edge_reductions.empty() ? Kind::kVertices
                                                             : Kind::kFull;
    TrackedSweep& tracked = Append(block, std::move(sweep), kind, Successor(index + 1));
    tracked.list = member.selection ? member.selection->list : 0;
    tracked_.sweeps.back().frontier = member.frontier;
    tracked.merges = member.frontier.merges;
    if (member.settler) tracked.last_tile = member.settler->last_tile;
    std::ranges::copy(after, std::back_inserter(block));
  }

  TrackedProgram& tracked_;
  Program& program_;
  FrontierState& state_;
  const Loop* const loop_;
  const std::span<const Statement> body_;
  std::vector<Member> members_;
};

FrontierState AddSharedState(Program& program) {
  return {.tile = AddColumn(program, "tile", kTileBits),
          .cost = passes::AddVariable(program, "frontier_cost", kCost, {}),
          .thin = passes::AddVariable(program, "thin", kBool, {}),
          .notes = passes::AddVariable(program, "notes", kBool, {})};
}

// Whether a statement is a loop that only counts its trips, runs once, and leaves no variable that is read later.
bool MayIdle(const Program& program, const Statement& statement) {
  const auto* loop = std::get_if<Loop>(&statement.action);
  if (loop == nullptr || loop->until || !loop->stable.empty()) return false;
  const auto place = std::ranges::find(program.body, &statement, [](const Statement& each) { return &each; });
  if (place == program.body.end()) return false;
  Block rest(place + 1, program.body.end());
  const std::set<VariableId> read = passes::ReadsOf(program.expressions, rest).variables;
  return std::ranges::none_of(Written(loop->body).variables,
                              [&](VariableId id) { return read.contains(id) || IsReported(program.variables[id]); });
}

Block TrackBlock(const Program& program, const Block& source, const Frontiers& frontiers, TrackedProgram& tracked) {
  Block block;
  for (const Statement& statement : source) {
    const auto region = frontiers.regions.find(&statement);
    const bool is_region = region != frontiers.regions.end();
    if (is_region && HasRule(region->second)) {
      if (!tracked.state) tracked.state = AddSharedState(tracked.program);
      RegionTracker(tracked, statement, region->second, frontiers.nodes).AppendTo(block, MayIdle(program, statement));
      continue;
    }
    block.push_back(statement);
    if (std::holds_alternative<Sweep>(statement.action)) tracked.sweeps.emplace_back();
    if (const auto* loop = std::get_if<Loop>(&statement.action))
      std::get<Loop>(block.back().action).body = TrackBlock(program, loop->body, frontiers, tracked);
    if (is_region) tracked.sweeps.back().frontier = region->second.front();
  }
  return block;
}

}  // namespace

TrackedProgram TrackFrontiers(const Program& program, const Schedule& schedule) {
  const Program source = schedule.push == Off ? program : RetainTotals(program);
  const Frontiers frontiers = DeriveFrontiers(source, schedule);
  TrackedProgram tracked{.program = source, .remarks = frontiers.remarks};
  tracked.program.body = TrackBlock(source, source.body, frontiers, tracked);
  return tracked;
}

NodeId IsVertex(Expressions& nodes, const FrontierState& state) {
  return Logic(nodes).Less(nodes.Constant(kTileType, 0), nodes.Leaf(Op::kOwnProperty, kTileType, state.tile));
}

std::optional<NodeId> ChangesAny(Expressions& nodes, const Sweep& sweep, const std::set<PropertyId>& watched) {
  std::optional<NodeId> any;
  for (const Update& update : sweep.updates) {
    if (!watched.contains(update.property)) continue;
    const Type type = nodes[update.value].type;
    const auto bits = [&](NodeId value) { return nodes.Apply(Op::kReinterpret, UIntType(type.bits), {value}); };
    const NodeId before = bits(nodes.Leaf(Op::kOwnProperty, type, update.property));
    const NodeId same = nodes.Apply(Op::kEqual, kBool, {bits(update.value), before}, update.where);
    const NodeId differs = nodes.Apply(Op::kNot, kBool, {same}, update.where);
    any = any ? nodes.Apply(Op::kOr, kBool, {*any, differs}) : differs;
  }
  return any;
}

}  // namespace edgemill::rtlgen
