#include "rtlgen/frontier/settler.h"

namespace edgemill::rtlgen {
using namespace ir;

Settler::Settler(Program& program, const FrontierState& state, const Sweep& sweep, const SweepFrontier& frontier,
                 NodeId is_news)
    : Logic(program.expressions),
      last_tile(passes::AddVariable(program, "last_tile", kTileType, {})),
      program_(program),
      state_(state),
      symbolic_(nodes, sweep),
      deaf_(frontier.deaf),
      is_news_(is_news) {
  if (frontier.settling != Settling::kByBestTerm) return;
  for (const NodeId field : symbolic_.Nothing())
    offer_.push_back(passes::AddVariable(program, "offer", nodes[field].type, {}));
}

// Only a full sweep sees every vertex, so a thin one keeps what the last full one found.
Statement Settler::KeepIfThin(VariableId kept, VariableId found) const {
  return {Assign{kept, Select(Read(state_.thin), Read(kept), Read(found))}};
}

void Settler::ReduceOffers(Sweep& sweep) const {
  const NodeList terms = symbolic_.Terms({}, {.properties = passes::UpdatedValues(sweep)}),
                 nothing = symbolic_.Nothing();
  const NodeId is_news = After(sweep, is_news_);
  for (size_t field = 0; const EdgeReduction& reduction : symbolic_.sweep.edge_reductions) {
    GlobalReduction& offers = sweep.global_reductions.emplace_back(reduction.reducer);
    for (; offers.terms.size() < reduction.terms.size(); ++field) {
      offers.terms.push_back(Select(is_news, terms[field], nothing[field]));
      offers.targets.push_back(offer_[field]);
    }
  }
}

// A sweep's own best offer is known only at its end. So vertices are judged by the one before, and the verdict stands
// for as long as no later offer beats that.
NodeId Settler::IgnoresBestOffer(Block& before, Sweep& sweep, Block& after) const {
  NodeList offer, judged_by, bound;
  for (const VariableId field : offer_) {
    const Type type = program_.variables[field].type;
    const VariableId earlier = passes::AddVariable(program_, "earlier_offer", type, {}),
                     kept = passes::AddVariable(program_, "bound", type, {});
    before.push_back({Assign{earlier, offer.emplace_back(Read(field))}});
    after.push_back(KeepIfThin(kept, earlier));
    judged_by.push_back(Read(earlier));
    bound.push_back(Read(kept));
  }
  const NodeId stands = Same(symbolic_.Combine(offer, bound), bound);
  after.push_back({Assign{last_tile, Select(stands, Read(last_tile), nodes.Constant(kTileType, kAllTiles))}});
  ReduceOffers(sweep);
  const SymbolicState state{.vertex = {.properties = passes::UpdatedValues(sweep)}};
  return Same(symbolic_.Effects(state, judged_by), symbolic_.Effects(state, symbolic_.Nothing()));
}

void Settler::Prime(Block& before, Sweep& priming) const {
  before.push_back({Assign{last_tile, nodes.Constant(kTileType, kAllTiles)}});
  if (!offer_.empty()) ReduceOffers(priming);
}

Block Settler::Track(Block& before, Sweep& sweep) const {
  const VariableId found = passes::AddVariable(program_, "last_listener", kTileType, {});
  Block after{KeepIfThin(last_tile, found)};
  const NodeId is_settled = offer_.empty() ? After(sweep, deaf_) : IgnoresBestOffer(before, sweep, after);
  const NodeId tile = nodes.Leaf(Op::kOwnProperty, kTileType, state_.tile);
  sweep.global_reductions.push_back(
      {ReducerOf(Op::kMax, kTileType), {Select(is_settled, Like(tile, 1), tile)}, {found}});
  return after;
}

}  // namespace edgemill::rtlgen
