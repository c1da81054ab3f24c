#include "reference/stale_vertices.h"

#include <utility>

namespace edgemill::reference {
using namespace ir;

StaleVertices::StaleVertices(State& state, const Sweep& sweep, const std::vector<Threshold>& thresholds)
    : state_(state),
      direction_(sweep.direction),
      uses_edge_properties_(!sweep.edge_updates.empty()),
      stale_(state.BlockCount()),
      followers_(state.BlockCount()) {
  for (const Threshold& threshold : thresholds) levels_.push_back({threshold});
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
    uses_edge_properties_ |= node.op == Op::kEdgeProperty;
    if (node.op == Op::kVariable) variables_.try_emplace(node.index);
    if (node.op == Op::kOwnProperty) properties_.try_emplace(node.index);
    if (node.op == Op::kNeighborProperty) properties_[node.index].through_neighbors = true;
  }
}

std::optional<std::vector<Stretch>> StaleVertices::Take() {
  const bool are_few =
      std::exchange(has_run_, true) && !uses_edge_properties_ && AddForProperties() && AddForVariables() && AreFew();
  for (auto& [id, use] : properties_) use.seen = state_.properties[id].changes.Now();
  for (auto& [id, seen] : variables_) seen = state_.variables[id];
  for (Level& level : levels_) {
    level.seen = level.threshold.scalar->bits[0];
    level.was_blamed = level.threshold.scalar->blamed;
  }
  std::vector<Stretch> taken = stale_.Take();
  if (are_few) return taken;
  followers_.Take();
  return std::nullopt;
}

bool StaleVertices::AddForProperties() {
  return std::ranges::all_of(properties_, [&](const auto& property) {
    const auto changed = state_.properties[property.first].changes.Since(property.second.seen);
    return changed && AddWithReaders(*changed, property.second.through_neighbors);
  });
}

bool StaleVertices::AddForVariables() {
  bool any_changed = false;
  for (const auto& [id, seen] : variables_) {
    const Stored& now = state_.variables[id];
    if (seen.KeepsForm(now) && seen.SameAt(0, now)) continue;
    // Even a discarded value may bear on slack.
    if (!seen.slack.empty() || !now.slack.empty()) return false;
    any_changed = true;
  }
  if (!any_changed) return true;
  for (const Stretch stretch : followers_.Take()) stale_.Add(stretch);
  return std::ranges::all_of(levels_, [&](const Level& level) { return AreFew() && AddCrossing(level); });
}

// A comparison can change only for a value from the scalar's old one to its new one.
bool StaleVertices::AddCrossing(const Level& level) {
  const auto [leaf, scalar] = level.threshold;
  if (level.was_blamed || scalar->blamed) return false;
  if (level.seen == scalar->bits[0]) return true;
  ValueIndex& index = indexes_.try_emplace(leaf->index, state_.properties[leaf->index], leaf->type).first->second;
  return AddWithReaders(index.Between(level.seen, scalar->bits[0]), leaf->op == Op::kNeighborProperty);
}

bool StaleVertices::AddWithReaders(std::span<const uint32_t> vertices, bool through_neighbors) {
  for (const uint32_t vertex : vertices) {
    if (!AreFew()) return false;
    stale_.Add({vertex, 1});
    if (!through_neighbors) continue;
    const graphs::Csr& readers = Readers();
    for (uint32_t edge = readers.offsets[vertex]; edge < readers.offsets[vertex + 1]; ++edge)
      stale_.Add({readers.neighbors[edge], 1});
  }
  return true;
}

// For each vertex, those that have it as a neighbour in this sweep.
const graphs::Csr& StaleVertices::Readers() const {
  if (direction_ == Direction::kIn) return state_.graph.out_edges;
  return *state_.Edges(direction_ == Direction::kOut ? Direction::kIn : Direction::kBoth).csr;
}

}  // namespace edgemill::reference
