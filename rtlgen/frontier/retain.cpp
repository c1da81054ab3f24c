#include "rtlgen/frontier/retain.h"

#include <algorithm>

#include "ir/walk.h"
#include "rtlgen/frontier/trips.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

// By induction: the first trip moves no property back, and a sweep is monotone, so no later trip does either.
class ProgressProof : Logic {
 public:
  ProgressProof(const Trips& trips, const Sweep& sweep, bool falls)
      : Logic(trips.symbols.nodes), trips_(trips), symbols_(trips.symbols), symbolic_(nodes, sweep), falls_(falls) {}

  bool IsNeededAndHolds() const {
    const passes::Values variables = trips_.AnyVariables();
    const NodeList total = AnyTotal(), later_total = AnyTotal();
    const auto moves_on = [&](const SymbolicVertex& vertex) {
      return trips_.Holds(IsOnFrom(symbolic_.After({variables, vertex}, total), vertex));
    };
    if (!moves_on(trips_.FirstAt(0)) || moves_on(symbols_.AnyVertex()) || !trips_.Holds(Subsumes(total, total)))
      return false;
    const SymbolicVertex own = symbols_.AnyVertex(), neighbor = symbols_.AnyVertex();
    const SymbolicState now{variables, own}, later{variables, Changed(own)};
    const SymbolicVertex later_neighbor = Changed(neighbor);
    const NodeId terms_follow =
        Implies(IsOnFrom(later_neighbor, neighbor),
                Subsumes(symbolic_.Terms(later, later_neighbor), symbolic_.Terms(now, neighbor)));
    const NodeId updates_follow = Implies(Subsumes(later_total, total),
                                          IsOnFrom(symbolic_.After(later, later_total), symbolic_.After(now, total)));
    return trips_.Holds(Implies(IsOnFrom(later.vertex, own), And(terms_follow, updates_follow)));
  }

 private:
  NodeList AnyTotal() const { return symbols_.AnyLike(symbolic_.Nothing()); }
  NodeId Subsumes(const NodeList& a, const NodeList& b) const { return Same(symbolic_.Combine(a, b), a); }

  SymbolicVertex Changed(SymbolicVertex vertex) const {
    for (const Update& update : symbolic_.sweep.updates)
      vertex.properties[update.property] = symbols_.Any(nodes[update.value].type);
    return vertex;
  }

  NodeId IsOnFrom(const SymbolicVertex& later, const SymbolicVertex& earlier) const {
    NodeId all = Truth(true);
    for (const Update& update : symbolic_.sweep.updates) {
      const NodeId now = earlier.properties.at(update.property), then = later.properties.at(update.property);
      all = And(all, Apply(Op::kLessEqual, kBool, {falls_ ? then : now, falls_ ? now : then}));
    }
    return all;
  }

  const Trips& trips_;
  Symbols& symbols_;
  const SymbolicSweep symbolic_;
  const bool falls_;
};

class Retainer {
 public:
  explicit Retainer(const Program& program) : symbols_(program), result_(program) {}

  Program Run() && {
    result_.body = Rewritten(symbols_.program.body, false);
    return std::move(result_);
  }

 private:
  bool NeverWorsens(const Statement& statement, const Loop& loop) {
    if (prover_.IsSpent() || !IsInnermost(loop) || std::ranges::count_if(loop.body, IsSweep) != 1) return false;
    Statement only = *std::ranges::find_if(loop.body, IsSweep);
    const Sweep& sweep = std::get<Sweep>(only.action);
    const Trips trips(symbols_, prover_, statement);
    if (sweep.edge_reductions.empty() ||
        passes::Common(passes::ReadsOf(symbols_.nodes, {&only, 1}).variables, trips.written.variables))
      return false;
    return ProgressProof(trips, sweep, true).IsNeededAndHolds() ||
           ProgressProof(trips, sweep, false).IsNeededAndHolds();
  }

  // Gives the sweep that forgets the totals again.
  Sweep Retain(Sweep& sweep) {
    Expressions& nodes = result_.expressions;
    const SymbolicSweep symbolic(nodes, sweep);
    Sweep forget;
    NodeList kept, reduced;
    for (const NodeId identity : symbolic.Nothing()) {
      const Type type = nodes[identity].type;
      forget.updates.push_back({passes::AddProperty(result_, "total", type, {}, identity), identity});
      kept.push_back(nodes.Leaf(Op::kOwnProperty, type, forget.updates.back().property));
    }
    for (size_t index = 0; index < sweep.edge_reductions.size(); ++index) {
      for (uint32_t field = 0; const NodeId term : sweep.edge_reductions[index].terms)
        reduced.push_back(nodes.Leaf(Op::kReduced, nodes[term].type, index, field++));
    }
    const NodeList totals = symbolic.Combine(kept, reduced), effects = symbolic.Effects({}, totals);
    auto effect = effects.begin();
    for (Update& update : sweep.updates) update.value = *effect++;
    for (GlobalReduction& reduction : sweep.global_reductions) {
      for (NodeId& term : reduction.terms) term = *effect++;
    }
    for (size_t field = 0; field < totals.size(); ++field)
      sweep.updates.push_back({forget.updates[field].property, totals[field]});
    return forget;
  }

  Block Rewritten(const Block& source, bool repeats) {
    Block block;
    for (const Statement& statement : source) {
      Statement copy = statement;
      const auto* loop = std::get_if<Loop>(&statement.action);
      if (loop != nullptr) std::get<Loop>(copy.action).body = Rewritten(loop->body, true);
      if (loop != nullptr && NeverWorsens(statement, *loop)) {
        passes::ForEachSweep({&copy, 1}, [&](Sweep& sweep) {
          Sweep forget = Retain(sweep);
          if (repeats) block.push_back({std::move(forget)});
        });
      }
      block.push_back(std::move(copy));
    }
    return block;
  }

  Symbols symbols_;
  Prover prover_{symbols_.nodes};
  Program result_;
};

}  // namespace

Program RetainTotals(const Program& program) { return Retainer(program).Run(); }

}  // namespace edgemill::rtlgen
