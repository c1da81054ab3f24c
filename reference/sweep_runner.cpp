#include "reference/sweep_runner.h"

#include <cmath>

#include "ir/value_text.h"
#include "support/interrupt.h"

namespace edgemill::reference {
using namespace ir;

SweepRunner::SweepRunner(State& state, const Sweep& sweep)
    : state_(state),
      sweep_(sweep),
      edge_values_(state.context),
      vertex_values_(state.context),
      updated_(sweep.updates.size(), {.bits = std::vector<Bits>(state.VertexCount())}),
      with_slack_(sweep.updates.size()) {
  if (sweep.ReadsEdges()) edges_ = &state.Edges(sweep.direction);
  for (const EdgeReduction& reduction : sweep.edge_reductions) {
    for (const NodeId term : reduction.terms) edge_values_.Add(term, reduction.where);
    edge_totals_.emplace_back(state.context, reduction);
  }
  for (const Update& update : sweep.edge_updates) edge_values_.Add(update.value, update.where);
  for (const Update& update : sweep.updates) vertex_values_.Add(update.value, update.where);
  for (const GlobalReduction& reduction : sweep.global_reductions) {
    for (const NodeId term : reduction.terms) vertex_values_.Add(term, reduction.where);
    global_totals_.emplace_back(state.context, reduction);
  }
  trace_ = std::make_unique<VariableTrace>(state.program.expressions, sweep, edge_values_, vertex_values_);
  stale_ = std::make_unique<StaleVertices>(state, sweep, trace_->Thresholds());
}

void SweepRunner::Run(bool full) {
  ++state_.sweeps_run;
  if (edges_ != nullptr) {
    state_.edges_processed += edges_->csr->EdgeCount();
    edge_values_.Prepare(edges_->csr->EdgeCount(), state_.Scalars());
  }
  vertex_values_.Prepare(state_.VertexCount(), state_.Scalars());
  std::optional<std::vector<Stretch>> stale = stale_->Take();
  if (full || !stale || !RunOnly(std::move(*stale))) RunAll();
  // So that full sweeps check every reader of the logs.
  for (size_t i = 0; full && i < updated_.size(); ++i) state_.properties[sweep_.updates[i].property].changes.AddAll();
  // Another run may change a value that has slack, even in a block that this one left out.
  for (size_t i = 0; i < with_slack_.size(); ++i) {
    if (!with_slack_[i].empty()) state_.watched.at(sweep_.updates[i].property).possibly = state_.sweeps_run;
  }
  for (size_t i = 0; i < global_totals_.size(); ++i) {
    global_totals_[i].Finish();
    const std::vector<VariableId>& targets = sweep_.global_reductions[i].targets;
    for (size_t field = 0; field < targets.size(); ++field) {
      state_.variables[targets[field]].Store(0, 1, global_totals_[i].Total(field));
    }
  }
}

Stretch SweepRunner::Block(uint32_t block) const {
  const uint32_t first = block * kBlockRows;
  return {first, std::min(kBlockRows, state_.VertexCount() - first)};
}

bool SweepRunner::WritesSlack() const {
  const auto in_property = [&](const Update& update) { return !state_.properties[update.property].slack.empty(); };
  const auto in_variable = [&](VariableId id) { return !state_.variables[id].slack.empty(); };
  const auto in_total = [&](const GlobalReduction& total) { return std::ranges::any_of(total.targets, in_variable); };
  return std::ranges::any_of(sweep_.updates, in_property) || std::ranges::any_of(sweep_.global_reductions, in_total);
}

// Gives false, with no value changed, if what these vertices gave would bear on the others.
bool SweepRunner::RunOnly(std::vector<Stretch> stretches) {
  // Whether slack cancels is judged for a block as a whole.
  if (WritesSlack()) {
    for (Stretch& stretch : stretches) stretch = Block(stretch.first / kBlockRows);
  }
  StartTotals();
  for (const Stretch stretch : stretches) Evaluate(stretch);
  if (!std::ranges::all_of(global_totals_, &Accumulator::Folds)) return false;
  for (size_t i = 0; i < updated_.size(); ++i) {
    if (!state_.properties[sweep_.updates[i].property].KeepsForm(updated_[i])) return false;
  }
  for (size_t i = 0; i < updated_.size(); ++i) {
    Stored& property = state_.properties[sweep_.updates[i].property];
    for (const Stretch stretch : stretches) property.Patch(stretch.first, stretch.rows, updated_[i]);
  }
  return true;
}

void SweepRunner::RunAll() {
  StartTotals();
  for (uint32_t block = 0; block < state_.BlockCount(); ++block) Evaluate(Block(block));
  for (size_t i = 0; i < updated_.size(); ++i) state_.properties[sweep_.updates[i].property].Replace(updated_[i]);
}

void SweepRunner::StartTotals() {
  for (Accumulator& total : global_totals_) total.Start(std::array{0U, state_.VertexCount()});
}

void SweepRunner::Evaluate(Stretch stretch) {
  ThrowIfInterrupted();
  state_.vertices_evaluated += stretch.rows;
  if (edges_ != nullptr) ReduceEdges(stretch.first, stretch.rows);
  UpdateVertices(stretch.first, stretch.rows);
  // Global totals start afresh, so the next run needs these terms again.
  const auto adds_nothing = [&](const Accumulator& total) { return total.AddsNothing(vertex_values_, stretch.rows); };
  if (!std::ranges::all_of(global_totals_, adds_nothing)) stale_->Add(stretch);
  if (const auto followers = trace_->Finish(stretch)) stale_->AddFollowers(*followers);
}

void SweepRunner::ReduceEdges(uint32_t first, uint32_t rows) {
  const std::vector<uint32_t>& offsets = edges_->csr->offsets;
  for (Accumulator& totals : edge_totals_) totals.Start(std::span(offsets).subspan(first, rows + 1));
  // Edges are split where they would be for the whole block, so that a vertex's terms are always grouped alike.
  const uint32_t origin = offsets[first - first % kBlockRows];
  uint32_t vertex = first;
  for (uint32_t edge = offsets[first]; edge < offsets[first + rows]; edge += ends_.back()) {
    const uint32_t count = std::min(kBlockRows - (edge - origin) % kBlockRows, offsets[first + rows] - edge);
    ends_.clear();
    owners_.clear();
    while (offsets[vertex + ends_.size() + 1] < edge + count)
      ends_.push_back(offsets[vertex + ends_.size() + 1] - edge);
    ends_.push_back(count);
    edge_values_.Run(count, [&](const Node& leaf, Column& column) { LoadEdgeLeaf(leaf, vertex, edge, column); });
    for (Accumulator& totals : edge_totals_) totals.Add(edge_values_, ends_, vertex - first);
    // No other edge reads these, so they can land at once.
    for (const Update& update : sweep_.edge_updates) {
      state_.properties[update.property].Store(edge, count, edge_values_[update.value]);
      state_.Keep(update.property, edge_values_[update.value], count);
    }
    trace_->AddEdges(ends_, vertex - first);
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
  if (leaf.op == Op::kEdgeProperty) return state_.properties[leaf.index].Load(first_edge, rows, column);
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
  packed.Pack(property, SlackShare(state_.context.tolerance));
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
    state_.Keep(sweep_.updates[i].property, values, rows);
    NoteChanges(i, first, rows, values);
  }
  for (Accumulator& total : global_totals_) total.Add(vertex_values_, {&rows, 1}, 0);
}

void SweepRunner::NoteChanges(size_t update, uint32_t first, uint32_t rows, const Column& values) {
  const PropertyId property = sweep_.updates[update].property;
  const auto watched = state_.watched.find(property);
  if (watched == state_.watched.end()) return;
  if (values.inexact &&
      std::ranges::any_of(std::span(values.slack).first(rows), [](double slack) { return slack > 0; })) {
    with_slack_[update].insert(first / kBlockRows);
  } else {
    with_slack_[update].erase(first / kBlockRows);
  }
  if (watched->second.surely == state_.sweeps_run) return;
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
