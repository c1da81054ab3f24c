#include "rtlgen/frontier/facts.h"

#include <algorithm>

namespace edgemill::rtlgen {
using namespace ir;
namespace {

// Conditions are guessed from the program's own, and then proved. This bounds the time that it takes.
constexpr size_t kMostGuesses = 48;

constexpr Type kTrip = UIntType(32);

}  // namespace

SweepFacts::SweepFacts(const Trips& trips, size_t position)
    : Logic(trips.symbols.nodes),
      symbolic(nodes, std::get<Sweep>(trips.body[position].action)),
      trips_(trips),
      symbols_(trips.symbols),
      position_(position),
      ranges_(trips),
      silences_(Silences()) {}

NodeList SweepFacts::Roots(bool of_edges) const {
  NodeList roots;
  Sweep sweep = symbolic.sweep;
  passes::ForEachRoot(sweep, [&](NodeId root, Level level) {
    if (level == (of_edges ? Level::kOfEdge : Level::kOfVertex)) roots.push_back(root);
  });
  return roots;
}

// Every Bool that reads one end of the edge and nothing else but scalars, and its opposite, as of a vertex's own.
NodeList SweepFacts::Conditions(const NodeList& roots, bool of_neighbor) const {
  NodeList conditions;
  for (const NodeId id : nodes.Cone(roots)) {
    if (nodes[id].type != kBool || nodes[id].op == Op::kNot || conditions.size() >= kMostGuesses) continue;
    const passes::Reads reads = passes::ReadsOf(nodes, id);
    if (reads.edge || !reads.reduced.empty() || reads.neighbor_side != of_neighbor || reads.own_side == of_neighbor)
      continue;
    const Sweep holder{.edge_reductions = {{.terms = {id}}}};
    const NodeId own = SymbolicSweep(nodes, holder).Terms({}, {}).front();
    conditions.insert(conditions.end(), {own, Not(own)});
  }
  return conditions;
}

NodeList SweepFacts::SilenceGuesses() const {
  const NodeList roots = Roots(true);
  NodeList guesses = Conditions(roots, true);
  passes::Reads reads;
  for (const NodeId root : roots) reads.Add(nodes, root);
  for (const PropertyId id : reads.neighbor) {
    const Type type = symbols_.program.properties[id].type;
    if (type == kBool || guesses.size() >= 2 * kMostGuesses) continue;
    for (const Bits end : std::set<Bits>{0, Largest(type), Smallest(type)})
      guesses.push_back(Same(nodes.Leaf(Op::kOwnProperty, type, id), nodes.Constant(type, end)));
  }
  return guesses;
}

NodeList SweepFacts::Silences() const {
  const SymbolicState state{trips_.AnyVariables(), ranges_.AnyVertex()};
  const NodeId is_nothing = Same(symbolic.Terms(state, {}), symbolic.Nothing());
  NodeList proved = SilenceGuesses();
  std::erase_if(proved, [&](NodeId guess) {
    return !trips_.Holds(Implies(ValueIn(*this, guess, {state.variables}), is_nothing));
  });
  return proved;
}

// Without those that add nothing to the earlier ones.
NodeId SweepFacts::AnyOf(const NodeList& conditions) const {
  NodeId any = Truth(false);
  for (const NodeId condition : conditions) {
    if (trips_.Holds(Implies(condition, any))) continue;
    any = trips_.Holds(Implies(any, condition)) ? condition : Or(any, condition);
  }
  return any;
}

NodeId SweepFacts::Silent() const {
  NodeList lasting = silences_;
  std::erase_if(lasting, [&](NodeId condition) { return trips_.ReadsChangingVariable(condition); });
  return AnyOf(lasting);
}

NodeId SweepFacts::SilentAtFirst() const {
  NodeList known;
  for (const NodeId condition : silences_) {
    if (const std::optional<NodeId> before = trips_.FromBeforeTheLoop(position_, condition)) known.push_back(*before);
  }
  return AnyOf(known);
}

bool SweepFacts::SwitchesTerms() const {
  NodeList roots = Roots(true);
  passes::Reads reads;
  for (const NodeId root : roots) reads.Add(nodes, root);
  for (const Statement& statement : trips_.body) {
    const auto* sweep = std::get_if<Sweep>(&statement.action);
    for (const auto& [property, value] : sweep == nullptr ? passes::Values() : passes::UpdatedValues(*sweep)) {
      if (reads.neighbor.contains(property)) roots.push_back(value);
    }
  }
  return std::ranges::any_of(nodes.Cone(roots),
                             [&](NodeId id) { return nodes[id].type == kBool && trips_.ReadsChangingState(id); });
}

bool SweepFacts::MergesEqualNeighbors() const {
  if (std::ranges::any_of(Roots(true), [&](NodeId term) { return passes::ReadsOf(nodes, term).edge; })) return false;
  const NodeList term = ranges_.AnyTotal(position_), once = symbolic.Combine(ranges_.AnyTotal(position_), term);
  return trips_.Holds(Same(symbolic.Combine(once, term), once));
}

NodeId SweepFacts::Deaf() const {
  const SymbolicState state{trips_.AnyVariables()};
  const NodeList nothing = symbolic.Nothing();
  const NodeId ignores = Same(symbolic.Effects(state, ranges_.AnyTotal(position_)), symbolic.Effects(state, nothing));
  const NodeId gets_nothing = Same(symbolic.Terms(state, ranges_.AnyVertex()), nothing);
  NodeList roots = Roots(false);
  std::ranges::copy(Roots(true), std::back_inserter(roots));
  NodeList proved = Conditions(roots, false);
  std::erase_if(proved, [&](NodeId guess) {
    if (trips_.ReadsChangingVariable(guess)) return true;
    const NodeId holds = ValueIn(*this, guess, state);
    return !trips_.Holds(Implies(holds, ignores)) && !trips_.Holds(Implies(holds, gets_nothing));
  });
  return AnyOf(proved);
}

bool SweepFacts::DeafFallSilent(NodeId deaf, NodeId silent) const {
  const SymbolicState state{trips_.AnyVariables(), ranges_.AnyVertex()};
  return trips_.Holds(Implies(ValueIn(*this, deaf, state),
                              ValueIn(*this, silent, {state.variables, symbolic.After(state, symbolic.Nothing())})));
}

NodeId SweepFacts::Rests() const {
  const SymbolicState state{trips_.AnyVariables()};
  const NodeList effects = symbolic.Effects({}, symbolic.Nothing()), none = symbolic.NoEffects({});
  NodeId all = Truth(true);
  for (size_t i = 0; i < effects.size(); ++i) {
    const NodeId rests = Same(effects[i], none[i]), in_any_trip = ValueIn(*this, rests, state);
    if (trips_.Holds(Implies(ValueIn(*this, all, state), in_any_trip))) continue;
    NodeList proved = Conditions({effects[i]}, false);
    std::erase_if(proved, [&](NodeId guess) {
      return trips_.ReadsChangingVariable(guess) || !trips_.Holds(Implies(ValueIn(*this, guess, state), in_any_trip));
    });
    // The exact condition repeats the update's arithmetic in every lane.
    const bool is_costly = !proved.empty() && std::ranges::any_of(nodes.Cone({&rests, 1}), [&](NodeId id) {
      return nodes[id].op == Op::kDivide || nodes[id].op == Op::kSqrt || nodes[id].op == Op::kMultiply ||
             nodes[id].op == Op::kPopCount;
    });
    all = And(all, is_costly || trips_.ReadsChangingVariable(rests) ? AnyOf(proved) : rests);
  }
  return all;
}

// The total of some of a vertex's edges, to which at least one more may be added. A count of edges cannot wrap.
NodeList SweepFacts::AnyTotal(NodeId& assumed) const {
  const NodeList total = ranges_.AnyTotal(position_);
  const NodeList terms = symbolic.Terms({trips_.AnyVariables()}, ranges_.AnyVertex());
  for (size_t field = 0; const EdgeReduction& reduction : symbolic.sweep.edge_reductions) {
    for (size_t own = 0; own < reduction.terms.size(); ++own, ++field) {
      const Node root = nodes[reduction.reducer.combine[own]];
      const bool is_sum = root.op == Op::kAdd && CombinesOnlyItself(nodes, root, own);
      if (!is_sum || !IsInteger(root.type) || Largest(root.type) < UINT32_MAX) continue;
      const auto below = [&](NodeId value, Bits end) {
        const NodeId bits = Apply(Op::kReinterpret, UIntType(root.type.bits), {value});
        return Less(bits, Like(bits, end));
      };
      if (trips_.Holds(below(terms[field], 2))) assumed = And(assumed, below(total[field], UINT32_MAX));
    }
  }
  return total;
}

// No silent vertex begins to speak only because the trips pass. By induction: that holds of the values with which the
// loop begins, and a trip keeps it so.
bool SweepFacts::NeverWakes(NodeId silent, NodeId horizon) const {
  const NodeId trip = symbols_.Any(kTrip), later = symbols_.Any(kTrip), first = Like(trip, 0), next = trips_.Next(trip);
  std::map<NodeId, passes::Values> variables;
  for (const NodeId each : {trip, later, first, next}) variables[each] = trips_.VariablesAt(position_, each);
  const NodeId in_later = ValueIn(*this, silent, {variables[later]});
  // Only counted variables tell one trip from another.
  if (in_later != ValueIn(*this, silent, {trips_.VariablesAt(position_, later)})) return false;
  const auto stays = [&](const SymbolicVertex& vertex, NodeId from, NodeId until) {
    return Implies(ValueIn(*this, silent, {variables[from], vertex}),
                   ValueIn(*this, silent, {variables[until], vertex}));
  };
  const NodeId in_range = Less(later, horizon);
  if (!trips_.Holds(Implies(in_range, stays(trips_.FirstAt(position_), first, later)))) return false;

  const SymbolicState state{variables[trip], ranges_.AnyVertex()};
  const SymbolicVertex neighbor = ranges_.AnyVertex();
  NodeId assumed = And(in_range, And(Less(trip, later), Less(next, later)));
  for (const SymbolicVertex& vertex : {state.vertex, neighbor})
    assumed = And(assumed, And(stays(vertex, trip, later), stays(vertex, trip, next)));
  // A reduction that only ever picks one of its operands gives some edge's term, or its identity.
  const NodeList nothing = symbolic.Nothing(), total = ranges_.AnyTotal(position_), other = ranges_.AnyTotal(position_);
  const NodeList both = symbolic.Combine(total, other);
  if (trips_.Holds(Or(Same(both, total), Same(both, other))))
    assumed = And(assumed, Or(Same(total, nothing), Same(total, symbolic.Terms(state, neighbor))));
  return trips_.Holds(
      Implies(assumed, stays(trips_.Around(position_, trip, symbolic.After(state, total)), next, later)));
}

// One edge from an unchanged neighbour is left out. `others` may hold more such edges, so all can be, one by one.
bool SweepFacts::Absorbs(NodeId horizon) const {
  const NodeId trip = symbols_.Any(kTrip), next = trips_.Next(trip);
  NodeId assumed = And(Less(trip, horizon), Less(next, horizon));
  const SymbolicVertex neighbor = ranges_.AnyVertex();
  const SymbolicState first{trips_.VariablesAt(position_, trip), ranges_.AnyVertex()};
  const NodeList heard = symbolic.Combine(symbolic.Terms(first, neighbor), AnyTotal(assumed));
  const SymbolicState second{trips_.VariablesAt(position_, next),
                             trips_.Around(position_, trip, symbolic.After(first, heard))};
  const NodeList others = AnyTotal(assumed);
  const NodeId same = Same(symbolic.Effects(second, symbolic.Combine(symbolic.Terms(second, neighbor), others)),
                           symbolic.Effects(second, others));
  if (trips_.Holds(Implies(assumed, same))) return true;
  return std::ranges::any_of(silences_, [&](NodeId silent) {
    if (!trips_.ReadsChangingVariable(silent)) return false;
    const NodeId stays = Implies(ValueIn(*this, silent, {first.variables, neighbor}),
                                 ValueIn(*this, silent, {second.variables, neighbor}));
    return trips_.Holds(Implies(And(assumed, stays), same)) && NeverWakes(silent, horizon);
  });
}

bool SweepFacts::Lasts(NodeId condition, NodeId horizon) const {
  const NodeId trip = symbols_.Any(kTrip);
  const SymbolicState state{trips_.VariablesAt(position_, trip), ranges_.AnyVertex()};
  const auto holds = [&](const SymbolicVertex& vertex) { return ValueIn(*this, condition, {state.variables, vertex}); };
  // It is judged as the vertex leaves the sweep, and must hold when it next arrives and leaves.
  const SymbolicVertex arriving = trips_.Around(position_, trip, state.vertex);
  const SymbolicVertex leaving =
      symbolic.After({trips_.VariablesAt(position_, trips_.Next(trip)), arriving}, symbolic.Nothing());
  return trips_.Holds(Implies(And(Less(trip, horizon), holds(state.vertex)), And(holds(arriving), holds(leaving))));
}

bool SweepFacts::SettlesByBestTerm(NodeId horizon) const {
  for (const NodeId term : Roots(true)) {
    const passes::Reads reads = passes::ReadsOf(nodes, term);
    if (reads.own_side || reads.edge || trips_.ReadsChangingVariable(term)) return false;
  }
  const NodeList nothing = symbolic.Nothing(), best = ranges_.AnyTotal(position_), total = ranges_.AnyTotal(position_);
  if (!trips_.Holds(Same(symbolic.Combine(best, best), best))) return false;
  const NodeId judged = symbols_.Any(kTrip), later = symbols_.Any(kTrip);
  const passes::Values then = trips_.VariablesAt(position_, judged);
  const auto ignores = [&](const SymbolicState& state, const NodeList& reduced) {
    return Same(symbolic.Effects(state, reduced), symbolic.Effects(state, nothing));
  };
  const SymbolicState now{trips_.VariablesAt(position_, later), ranges_.AnyVertex()};
  const NodeId assumed = And(And(Less(judged, horizon), Less(later, horizon)),
                             And(ignores({then, now.vertex}, best), Same(symbolic.Combine(total, best), best)));
  return trips_.Holds(Implies(assumed, And(ignores(now, total), ignores({then, symbolic.After(now, nothing)}, best))));
}

std::optional<VariableId> SweepFacts::ChangingVariable() const {
  passes::Reads reads;
  for (const bool of_edges : {true, false}) {
    for (const NodeId root : Roots(of_edges)) reads.Add(nodes, root);
  }
  return passes::Common(reads.variables, trips_.written.variables);
}

}  // namespace edgemill::rtlgen
