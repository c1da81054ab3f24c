#include "reference/sweep_runner.h"

#include <cmath>

#include "ir/value_text.h"

namespace edgemill::reference {
using namespace ir;

SweepRunner::SweepRunner(State& state, const Sweep& sweep)
    : state_(state),
      sweep_(sweep),
      edge_values_(state.context),
      vertex_values_(state.context),
      updated_(sweep.updates.size(), {.bits = std::vector<Bits>(state.VertexCount())}) {
  if (!sweep.edge_reductions.empty()) edges_ = &state.Edges(sweep.direction);
  for (const EdgeReduction& reduction : sweep.edge_reductions) {
    for (const NodeId term : reduction.terms) edge_values_.Add(term, reduction.where);
    edge_totals_.emplace_back(state.context, reduction);
  }
  for (const Update& update : sweep.updates) vertex_values_.Add(update.value, update.where);
  for (const GlobalReduction& reduction : sweep.global_reductions) {
    for (const NodeId term : reduction.terms) vertex_values_.Add(term, reduction.where);
    global_totals_.emplace_back(state.context, reduction);
  }
}

void SweepRunner::Run() {
  ++state_.sweeps_run;
  packed_this_run_.clear();
  if (edges_ != nullptr) {
    state_.edges_processed += edges_->csr->EdgeCount();
    edge_values_.Prepare(edges_->csr->EdgeCount(), state_.Scalars());
  }
  vertex_values_.Prepare(state_.VertexCount(), state_.Scalars());
  for (Accumulator& total : global_totals_) total.Start(std::array{0U, state_.VertexCount()});
  for (uint32_t first = 0, rows = 0; first < state_.VertexCount(); first += rows) {
    rows = std::min(kBlockRows, state_.VertexCount() - first);
    if (edges_ != nullptr) ReduceEdges(first, rows);
    UpdateVertices(first, rows);
  }
  for (size_t i = 0; i < updated_.size(); ++i) {
    Stored& property = state_.properties[sweep_.updates[i].property];
    property.bits.swap(updated_[i].bits);
    property.slack.swap(updated_[i].slack);
    property.blame.swap(updated_[i].blame);
    property.cancels |= updated_[i].cancels;
  }
  for (size_t i = 0; i < global_totals_.size(); ++i) {
    global_totals_[i].Finish();
    const std::vector<VariableId>& targets = sweep_.global_reductions[i].targets;
    for (size_t field = 0; field < targets.size(); ++field) {
      state_.variables[targets[field]].Store(0, 1, global_totals_[i].Total(field));
    }
  }
}

void SweepRunner::ReduceEdges(uint32_t first, uint32_t rows) {
  const std::vector<uint32_t>& offsets = edges_->csr->offsets;
  for (Accumulator& totals : edge_totals_) totals.Start(std::span(offsets).subspan(first, rows + 1));
  uint32_t vertex = first;
  for (uint32_t edge = offsets[first]; edge < offsets[first + rows]; edge += ends_.back()) {
    const uint32_t count = std::min(kBlockRows, offsets[first + rows] - edge);
    ends_.clear();
    owners_.clear();
    while (offsets[vertex + ends_.size() + 1] < edge + count)
      ends_.push_back(offsets[vertex + ends_.size() + 1] - edge);
    ends_.push_back(count);
    edge_values_.Run(count, [&](const Node& leaf, Column& column) { LoadEdgeLeaf(leaf, vertex, edge, column); });
    for (Accumulator& totals : edge_totals_) totals.Add(edge_values_, ends_, vertex - first);
    // The last vertex may have more edges.
    vertex += static_cast<uint32_t>(ends_.size()) - 1;
  }
  for (Accumulator& totals : edge_totals_) totals.Finish();
}

void SweepRunner::LoadEdgeLeaf(const Node& leaf, uint32_t first_vertex, uint32_t first_edge, Column& column) {
  const uint32_t rows = ends_.back();
  if (leaf.op == Op::kWeight) {
    std::copy_n(&edges_->weights[first_edge], rows, column.bits.begin());
    return;
  }
  const bool is_own = leaf.op == Op::kOwnId || leaf.op == Op::kOwnProperty;
  if (is_own && owners_.empty()) {
    for (uint32_t run = 0; run < ends_.size(); ++run) owners_.resize(ends_[run], first_vertex + run);
  }
  const uint32_t* vertices = is_own ? owners_.data() : &edges_->csr->neighbors[first_edge];
  if (leaf.op == Op::kOwnId || leaf.op == Op::kNeighborId) {
    std::copy_n(vertices, rows, column.bits.begin());
    return;
  }
  const Stored& property = state_.properties[leaf.index];
  if (is_own || leaf.type != kFloat32 || property.slack.empty() || !property.blame.empty())
    return property.Gather(vertices, rows, column);
  PackedFloats& packed = packed_[leaf.index];
  if (packed_this_run_.insert(leaf.index).second) packed.Pack(property, SlackShare(state_.context.tolerance));
  packed.Gather(vertices, rows, column);
}

void SweepRunner::UpdateVertices(uint32_t first, uint32_t rows) {
  vertex_values_.Run(rows, [&](const Node& leaf, Column& column) {
    if (leaf.op != Op::kReduced) return state_.LoadOwn(leaf, first, rows, column);
    column = edge_totals_[leaf.index].Total(leaf.element);
  });
  for (size_t i = 0; i < updated_.size(); ++i) {
    const Column& values = vertex_values_[sweep_.updates[i].value];
    updated_[i].Store(first, rows, values);
    state_.context.overflows.Keep(values, rows);
    NoteChanges(sweep_.updates[i].property, first, rows, values);
  }
  for (Accumulator& total : global_totals_) total.Add(vertex_values_, {&rows, 1}, 0);
}

void SweepRunner::NoteChanges(PropertyId property, uint32_t first, uint32_t rows, const Column& values) {
  const auto watched = state_.watched.find(property);
  if (watched == state_.watched.end() || watched->second.surely == state_.sweeps_run) return;
  LastChange& last = watched->second;
  const Stored& old = state_.properties[property];
  const Type type = state_.program.properties[property].type;
  for (uint32_t row = 0; row < rows; ++row) {
    const double slack = values.slack[row] + (old.slack.empty() ? 0 : old.slack[first + row]);
    if (slack > 0) last.possibly = state_.sweeps_run;
    if (values.bits[row] == old.bits[first + row]) continue;
    last.here = last.possibly = state_.sweeps_run;
    const double step = std::abs(ToDouble(type, values.bits[row]) - ToDouble(type, old.bits[first + row]));
    if (slack == 0 || step > slack + state_.context.tolerance.absolute) last.surely = state_.sweeps_run;
  }
}

}  // namespace edgemill::reference
