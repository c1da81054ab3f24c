#include <fmt/core.h>

#include <utility>

#include "ir/passes/edit.h"
#include "ir/passes/passes.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

void Include(StateSet& live, const StateSet& more) {
  live.properties.insert(more.properties.begin(), more.properties.end());
  live.variables.insert(more.variables.begin(), more.variables.end());
}

void Include(StateSet& live, const Reads& reads) {
  Include(live, StateSet{reads.own, reads.variables});
  live.properties.insert(reads.neighbor.begin(), reads.neighbor.end());
  live.properties.insert(reads.off_chip.begin(), reads.off_chip.end());
}

template <typename Item>
void KeepAt(const std::set<size_t>& positions, std::vector<Item>& items) {
  std::vector<Item> kept;
  for (const size_t position : positions) kept.push_back(items[position]);
  items = std::move(kept);
}

// Keeps the fields that `is_needed` picks and those that they depend on. Returns their old positions, in order.
template <typename Reduction, typename Predicate>
std::vector<size_t> KeepFields(Expressions& expressions, Reduction& reduction, const Predicate& is_needed) {
  Reducer& reducer = reduction.reducer;
  std::set<size_t> kept;
  for (size_t field = 0; field < reduction.terms.size(); ++field) {
    if (!is_needed(field)) continue;
    for (const size_t behind : FieldsBehind(expressions, reducer, field)) kept.insert(behind);
  }
  for (const Op side : {Op::kLeft, Op::kRight}) {
    Values moved;
    for (const size_t field : kept) {
      const NodeId leaf = expressions.Leaf(side, expressions[reduction.terms[field]].type, moved.size());
      moved[static_cast<uint32_t>(field)] = leaf;
    }
    for (NodeId& combine : reducer.combine) combine = Substitute(expressions, combine, side, moved);
  }
  KeepAt(kept, reduction.terms);
  KeepAt(kept, reducer.combine);
  KeepAt(kept, reducer.identity);
  if constexpr (std::is_same_v<Reduction, GlobalReduction>) KeepAt(kept, reduction.targets);
  return {kept.begin(), kept.end()};
}

// Works backwards. `live` holds the state whose present value can still reach a result.
class Pruner {
 public:
  explicit Pruner(const Pass& pass) : pass_(pass), program_(pass.program), expressions_(pass.program.expressions) {
    for (PropertyId id = 0; id < program_.properties.size(); ++id) {
      if (program_.properties[id].is_output) outputs_.properties.insert(id);
    }
    for (VariableId id = 0; id < program_.variables.size(); ++id) {
      if (IsReported(program_.variables[id])) outputs_.variables.insert(id);
    }
  }

  void Run() {
    StateSet live = outputs_;
    PruneBlock(program_.body, live);
    for (auto id = static_cast<PropertyId>(program_.properties.size()); id-- > 0;) {
      Property& property = program_.properties[id];
      if (property.source != Property::Source::kExpression) continue;
      if (!live.properties.contains(id)) property.initial = expressions_.Constant(property.type, 0);
      Include(live, ReadsOf(expressions_, property.initial));
    }
  }

 private:
  void Note(const SourceLine& loop, const std::string& what) const {
    if (!is_trial_) pass_.Note(loop, fmt::format("removed {}, which no result depends on", what));
  }

  void PruneBlock(Block& block, StateSet& live) {
    for (size_t i = block.size(); i-- > 0;) {
      const bool stays = std::visit([&](auto& action) { return Prune(action, live); }, block[i].action);
      if (!stays) {
        block.erase(block.begin() + static_cast<ptrdiff_t>(i));
      } else if (!std::holds_alternative<Loop>(block[i].action)) {
        Include(live, ReadsOf(expressions_, {&block[i], 1}));
      }
    }
  }

  bool Prune(const Assign& assign, StateSet& live) {
    return assign.value != ReadVariable(program_, assign.variable) && live.variables.erase(assign.variable) > 0;
  }

  static bool Prune(const Errand& errand, StateSet& live) {
    if (const auto* fetch = std::get_if<FetchEntry>(&errand.kind)) return live.variables.erase(fetch->variable) > 0;
    // It leaves the other elements as they were.
    if (std::holds_alternative<StoreElement>(errand.kind)) return live.properties.contains(errand.targets[0]);
    size_t needed = 0;
    for (const PropertyId target : errand.targets) needed += live.properties.erase(target);
    return needed > 0;
  }

  bool Prune(Sweep& sweep, StateSet& live) {
    const auto is_dead = [&](const Update& update) {
      const Node& value = expressions_[update.value];
      if (ReadsProperty(value.op) && value.op != Op::kNeighborProperty && value.index == update.property) return true;
      // A loop that waits for stability compares the update with the old value.
      if (IsWatched(update.property, loops_)) live.properties.insert(update.property);
      if (IsWatched(update.property, loops_) || live.properties.erase(update.property) > 0) return false;
      Note(sweep.where, "the update of " + program_.properties[update.property].name);
      return true;
    };
    std::erase_if(sweep.updates, is_dead);
    std::erase_if(sweep.edge_updates, is_dead);
    for (GlobalReduction& reduction : sweep.global_reductions) {
      KeepFields(expressions_, reduction, [&](size_t field) { return live.variables.erase(reduction.targets[field]); });
    }
    DropEmpty(sweep, sweep.global_reductions);
    PruneEdgeReductions(sweep);
    if (!sweep.updates.empty() || !sweep.edge_updates.empty() || !sweep.global_reductions.empty()) return true;
    Note(sweep.where, "the whole sweep");
    return false;
  }

  void PruneEdgeReductions(Sweep& sweep) {
    Reads reads;
    ForEachRoot(sweep, [&](NodeId root, Level) { reads.Add(expressions_, root); });
    FieldMoves moves;
    for (size_t i = 0, position = 0; i < sweep.edge_reductions.size(); ++i) {
      const std::vector<size_t> kept = KeepFields(expressions_, sweep.edge_reductions[i], [&](size_t field) {
        return reads.reduced.contains({i, field});
      });
      for (size_t field = 0; field < kept.size(); ++field) moves[{i, kept[field]}] = {position, field};
      if (!kept.empty()) ++position;
    }
    DropEmpty(sweep, sweep.edge_reductions);
    MoveReducedReads(expressions_, sweep, moves);
  }

  template <typename Reduction>
  void DropEmpty(const Sweep& sweep, std::vector<Reduction>& reductions) const {
    std::erase_if(reductions, [&](const Reduction& reduction) {
      if (reduction.terms.empty()) Note(sweep.where, "the reduction at " + ToString(reduction.where));
      return reduction.terms.empty();
    });
  }

  // A loop always stays, since its trips are counted.
  bool Prune(Loop& loop, StateSet& live) {
    if (loop.until) Include(live, ReadsOf(expressions_, *loop.until));
    // Reaching the limit ends the program.
    if (!loop.count) Include(live, outputs_);
    loops_.push_back(&loop);
    const bool was_trial = std::exchange(is_trial_, true);
    StateSet& settled = live_in_loop_[loop.counter];
    Include(live, settled);
    for (size_t before = SIZE_MAX; before != live.properties.size() + live.variables.size();) {
      before = live.properties.size() + live.variables.size();
      Block body = loop.body;
      StateSet at_start = live;
      PruneBlock(body, at_start);
      Include(live, at_start);
    }
    settled = live;
    is_trial_ = was_trial;
    if (!is_trial_) PruneBlock(loop.body, settled);
    loops_.pop_back();
    live.variables.erase(loop.counter);
    if (loop.count) Include(live, ReadsOf(expressions_, *loop.count));
    return true;
  }

  const Pass& pass_;
  Program& program_;
  Expressions& expressions_;
  StateSet outputs_;
  std::vector<Loop*> loops_;
  std::map<VariableId, StateSet> live_in_loop_;  // From earlier trials, so that nested loops do not start afresh.
  bool is_trial_ = false;
};

}  // namespace

void RemoveDeadCode(const Pass& pass) { Pruner(pass).Run(); }

}  // namespace edgemill::ir::passes
