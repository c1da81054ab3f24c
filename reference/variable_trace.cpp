#include "reference/variable_trace.h"

namespace edgemill::reference {
using namespace ir;
namespace {

// A blamed truth decides nothing, as in PropagateBlame.
std::bitset<kBlockRows> RowsThatAre(bool truth, const Column& column, uint32_t rows) {
  std::bitset<kBlockRows> found;
  // A word at a time, since setting single bits would cost more than the evaluation did.
  for (uint32_t first = 0; first < rows; first += 64) {
    uint64_t word = 0;
    for (uint32_t row = std::min(rows, first + 64); row > first; --row) word = word << 1 | column.bits[row - 1];
    found |= std::bitset<kBlockRows>(truth ? word : ~word) << first;
  }
  for (uint32_t row = 0; column.blamed && row < rows; ++row) {
    if (column.blame[row].cause != 0) found.reset(row);
  }
  return found;
}

}  // namespace

VariableTrace::VariableTrace(const Expressions& expressions, const Sweep& sweep, const Evaluator& edge_values,
                             const Evaluator& vertex_values)
    : expressions_(expressions), sweep_(sweep), edges_{&edge_values}, vertices_{&vertex_values} {
  std::vector<NodeId> terms;
  for (const EdgeReduction& reduction : sweep.edge_reductions)
    terms.insert(terms.end(), reduction.terms.begin(), reduction.terms.end());
  FindReach(terms, edges_);
  for (size_t i = 0; i < sweep.edge_reductions.size(); ++i) {
    for (const NodeId term : sweep.edge_reductions[i].terms) {
      if (following_.contains(term)) totals_.try_emplace(i);
    }
  }
  for (const Update& update : sweep.updates) results_.push_back(update.value);
  for (const GlobalReduction& reduction : sweep.global_reductions)
    results_.insert(results_.end(), reduction.terms.begin(), reduction.terms.end());
  FindReach(results_, vertices_);
}

void VariableTrace::FindReach(std::span<const NodeId> roots, Reach& reach) {
  const auto is_reached = [&](NodeId id) { return following_.contains(id); };
  for (const NodeId id : expressions_.Cone(roots)) {
    const Node& node = expressions_[id];
    const bool is_source = node.op == Op::kVariable || (node.op == Op::kReduced && totals_.contains(node.index));
    if (!is_source && std::ranges::none_of(node.Operands(), is_reached)) continue;
    following_.try_emplace(id);
    if (const auto threshold = AsThreshold(node, *reach.values)) {
      thresholds_.push_back(*threshold);
    } else {
      reach.nodes.push_back(id);
    }
  }
}

std::optional<Threshold> VariableTrace::AsThreshold(const Node& node, const Evaluator& values) const {
  if (node.op != Op::kEqual && node.op != Op::kLess && node.op != Op::kLessEqual) return std::nullopt;
  for (const size_t side : {0, 1}) {
    const Node& leaf = expressions_[node.operands[side]];
    const NodeId other = node.operands[1 - side];
    const bool is_property = leaf.op == Op::kOwnProperty || leaf.op == Op::kNeighborProperty;
    if (is_property && !IsFloat(leaf.type) && values.IsScalar(other)) return Threshold{&leaf, &values[other]};
  }
  return std::nullopt;
}

void VariableTrace::AddEdges(std::span<const uint32_t> ends, size_t first) {
  if (totals_.empty()) return;
  // Even a discarded value may bear on slack.
  if (!edges_.values->IsExact()) {
    for (auto& [reduction, vertices] : totals_) vertices.set();
    return;
  }
  Trace(edges_, ends.back());
  for (auto& [reduction, vertices] : totals_) {
    Rows edges;
    for (const NodeId term : sweep_.edge_reductions[reduction].terms) edges |= Following(term);
    if (edges.none()) continue;
    for (size_t run = 0, edge = 0; run < ends.size(); ++run) {
      for (; edge < ends[run]; ++edge) {
        if (edges[edge]) vertices.set(first + run);
      }
    }
  }
}

std::optional<Stretch> VariableTrace::Finish(Stretch stretch) {
  if (following_.empty()) return std::nullopt;
  Rows followers;
  if (vertices_.values->IsExact()) {
    Trace(vertices_, stretch.rows);
    for (const NodeId result : results_) followers |= Following(result);
  } else {
    followers.set();
  }
  for (auto& [reduction, vertices] : totals_) vertices.reset();
  uint32_t first = 0;
  uint32_t end = stretch.rows;
  while (first < end && !followers[first]) ++first;
  while (first < end && !followers[end - 1]) --end;
  if (first == end) return std::nullopt;
  return Stretch{stretch.first + first, end - first};
}

void VariableTrace::Trace(const Reach& reach, uint32_t rows) {
  for (const NodeId id : reach.nodes) following_.at(id) = TraceNode(expressions_[id], *reach.values, rows);
}

VariableTrace::Rows VariableTrace::TraceNode(const Node& node, const Evaluator& values, uint32_t rows) const {
  if (node.op == Op::kVariable) return Rows().set();
  if (node.op == Op::kReduced) return totals_.at(node.index);
  Rows any;
  for (const NodeId operand : node.Operands()) any |= Following(operand);
  if (any.none()) return any;
  const auto [a, b, c] = node.operands;
  const auto stays = [&](NodeId id, bool truth) { return RowsThatAre(truth, values[id], rows) & ~Following(id); };
  if (node.op == Op::kSelect)
    return Following(a) | (Following(b) & ~stays(a, false)) | (Following(c) & ~stays(a, true));
  if (node.type == kBool && (node.op == Op::kAnd || node.op == Op::kOr))
    return any & ~stays(a, node.op == Op::kOr) & ~stays(b, node.op == Op::kOr);
  return any;
}

VariableTrace::Rows VariableTrace::Following(NodeId id) const {
  const auto found = following_.find(id);
  return found == following_.end() ? Rows() : found->second;
}

}  // namespace edgemill::reference
