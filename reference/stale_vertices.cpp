#include "reference/stale_vertices.h"

#include <utility>

namespace edgemill::reference {
using namespace ir;

StaleVertices::StaleVertices(State& state, const Sweep& sweep)
    : state_(state), direction_(sweep.direction), stretches_(state.BlockCount()) {
  std::vector<NodeId> roots;
  for (const EdgeReduction& reduction : sweep.edge_reductions)
    roots.insert(roots.end(), reduction.terms.begin(), reduction.terms.end());
  for (const GlobalReduction& reduction : sweep.global_reductions)
    roots.insert(roots.end(), reduction.terms.begin(), reduction.terms.end());
  for (const Update& update : sweep.updates) {
    roots.push_back(update.value);
    properties_.try_emplace(update.property);
  }
  for (const NodeId id : state.program.expressions.Cone(roots)) {
    const Node& node = state.program.expressions[id];
    if (node.op == Op::kVariable) variables_.try_emplace(node.index);
    if (node.op == Op::kOwnProperty) properties_.try_emplace(node.index);
    if (node.op == Op::kNeighborProperty) properties_[node.index].through_neighbors = true;
  }
}

std::optional<std::vector<Stretch>> StaleVertices::Take() {
  const bool are_few = std::exchange(has_run_, true) && SameScalars() && AddChanged();
  for (auto& [id, seen] : variables_) seen = state_.variables[id];
  for (auto& [id, use] : properties_) use.seen = state_.properties[id].changes.Now();
  std::vector<Stretch> taken;
  for (const uint32_t block : blocks_) taken.push_back(std::exchange(stretches_[block], {}));
  blocks_.clear();
  covered_ = 0;
  if (!are_few) return std::nullopt;
  std::ranges::sort(taken, {}, &Stretch::first);
  return taken;
}

void StaleVertices::Add(Stretch stretch) {
  Stretch& held = stretches_[stretch.first / kBlockRows];
  if (held.rows == 0) {
    blocks_.push_back(stretch.first / kBlockRows);
    held.first = stretch.first;
  }
  const uint32_t first = std::min(held.first, stretch.first);
  const uint32_t rows = std::max(held.first + held.rows, stretch.first + stretch.rows) - first;
  covered_ += rows - held.rows;
  held = {first, rows};
}

bool StaleVertices::SameScalars() const {
  return std::ranges::all_of(variables_, [&](const auto& seen) {
    const Stored& now = state_.variables[seen.first];
    return seen.second.KeepsForm(now) && seen.second.SameAt(0, now);
  });
}

// Gives up, with false, once the stale vertices are not few.
bool StaleVertices::AddChanged() {
  for (const auto& [id, use] : properties_) {
    const auto changed = state_.properties[id].changes.Since(use.seen);
    if (!changed) return false;
    for (const uint32_t vertex : *changed) {
      if (!AreFew()) return false;
      Add({vertex, 1});
      if (!use.through_neighbors) continue;
      const graphs::Csr& readers = Readers();
      for (uint32_t edge = readers.offsets[vertex]; edge < readers.offsets[vertex + 1]; ++edge)
        Add({readers.neighbors[edge], 1});
    }
  }
  return AreFew();
}

// For each vertex, those that have it as a neighbour in this sweep.
const graphs::Csr& StaleVertices::Readers() const {
  if (direction_ == Direction::kIn) return state_.graph.out_edges;
  return *state_.Edges(direction_ == Direction::kOut ? Direction::kIn : Direction::kBoth).csr;
}

}  // namespace edgemill::reference
