#include "reference/terms.h"

namespace edgemill::reference {

std::vector<EdgeTerm> TermsOf(State& state, const ir::Sweep& sweep, const ir::EdgeReduction& reduction,
                              graphs::VertexRank vertex) {
  using ir::Op;
  const EdgeSet& edges = state.Edges(sweep.direction);
  Evaluator evaluator(state.context, 1);
  for (const ir::NodeId term : reduction.terms) evaluator.Add(term, reduction.where);
  evaluator.Prepare(1, state.Scalars());
  std::vector<EdgeTerm> terms;
  for (uint32_t edge = edges.csr->offsets[vertex]; edge < edges.csr->offsets[vertex + 1]; ++edge) {
    EdgeTerm& term = terms.emplace_back(edges.csr->neighbors[edge]);
    evaluator.Run(1, [&](const ir::Node& leaf, Column& column) {
      const bool is_own = leaf.op == Op::kOwnId || leaf.op == Op::kOwnProperty;
      const uint32_t place = leaf.op == Op::kEdgeProperty ? edge : is_own ? vertex : term.neighbor;
      if (leaf.op == Op::kWeight) {
        column.bits[0] = edges.weights[edge];
      } else if (leaf.op == Op::kOwnId || leaf.op == Op::kNeighborId) {
        column.bits[0] = place;
      } else {
        state.properties[leaf.index].Load(place, 1, column);
      }
    });
    for (const ir::NodeId root : reduction.terms) term.fields.push_back(evaluator[root].bits[0]);
  }
  return terms;
}

}  // namespace edgemill::reference
