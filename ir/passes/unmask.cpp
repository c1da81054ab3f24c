#include <algorithm>

#include "ir/passes/describe.h"
#include "ir/passes/edit.h"
#include "ir/passes/passes.h"

namespace edgemill::ir::passes {
namespace {

// Each takes a pass over the sweep.
constexpr size_t kMostConditions = 32;

NodeId Supposing(Expressions& expressions, NodeId root, NodeId condition, bool holds) {
  return Rewrite(expressions, root, [&](const Node& node, NodeId old) {
    return old == condition ? expressions.Constant(kBool, holds ? 1 : 0) : Folded(expressions, node);
  });
}

// The outermost first.
std::vector<NodeId> ConditionsOnVertex(const Expressions& expressions, const EdgeReduction& reduction) {
  std::vector<NodeId> conditions;
  for (const NodeId id : expressions.Cone(reduction.terms)) {
    if (expressions[id].type != kBool || conditions.size() == kMostConditions) continue;
    const Reads reads = ReadsOf(expressions, id);
    if (reads.own_side && !reads.neighbor_side && !reads.edge) conditions.insert(conditions.begin(), id);
  }
  return conditions;
}

bool IsReadUnless(Expressions& expressions, Sweep& sweep, size_t reduction, NodeId condition, bool holds) {
  Reads reads;
  ForEachRoot(sweep, [&](NodeId root, Level level) {
    if (level == Level::kOfVertex) reads.Add(expressions, Supposing(expressions, root, condition, !holds));
  });
  return std::ranges::count(reads.reduced, reduction, &std::pair<size_t, size_t>::first) > 0;
}

void UnmaskReduction(const Pass& pass, Sweep& sweep, size_t index) {
  Expressions& expressions = pass.program.expressions;
  EdgeReduction& reduction = sweep.edge_reductions[index];
  for (const NodeId condition : ConditionsOnVertex(expressions, reduction)) {
    for (const bool holds : {true, false}) {
      if (std::ranges::count(expressions.Cone(reduction.terms), condition) == 0 ||
          IsReadUnless(expressions, sweep, index, condition, holds))
        continue;
      for (NodeId& term : reduction.terms) term = Supposing(expressions, term, condition, holds);
      pass.Note(sweep.where,
                "its edges need not test " + Describe(pass.program, condition) + ", which the vertex tests anyway");
    }
  }
}

}  // namespace

void Unmask(const Pass& pass) {
  ForEachSweep(pass.program.body, [&](Sweep& sweep) {
    for (size_t index = 0; index < sweep.edge_reductions.size(); ++index) UnmaskReduction(pass, sweep, index);
  });
}

}  // namespace edgemill::ir::passes
