#include "sim/cycles/datapath/edge_lanes.h"

#include <algorithm>

namespace edgemill::sim::cycles {

EdgeLanes::EdgeLanes(const Setting& setting, uint32_t engine, Sources& sources)
    : accumulators(Repeated(setting.facts.edge_identity, setting.slots + 1)),
      setting_(setting),
      engine_(engine),
      sources_(sources),
      own_(Zeros(process_.kernel.inputs[kOwnValue].fields.size(), kBatchRows)),
      neighbors_(Zeros(sources.fields, kBatchRows)),
      totals_(Repeated(setting.facts.edge_identity, kBatchRows)) {
  if (std::ranges::any_of(setting.design.host.edges, &ir::EdgeUse::reads_vertex))
    kept_ = Zeros(own_.size(), setting.slots);
}

void EdgeLanes::KeepOwnValues(const Line& line) {
  const Table& values = sources_.halves[setting_.launch.half];
  for (size_t field = 0; field < kept_.size(); ++field) {
    for (uint32_t edge = 0; edge < line.edges; ++edge) kept_[field][line.slots[edge]] = values[field][line.cells[edge]];
  }
}

// A value is read when its line is ordered, since an update in place may replace it.
void EdgeLanes::Add(const Line& line) {
  // No accumulator has two terms in so many lines.
  if (lines_ == setting_.design.host.hazard || rows_ + line.edges > kBatchRows) Land();
  const auto fetch = [&](const Table& from, const auto& places, Table& to) {
    for (size_t field = 0; field < from.size(); ++field) {
      const ir::Bits* const column = from[field].data();
      ir::Bits* const rows = &to[field][rows_];
      for (uint32_t edge = 0; edge < line.edges; ++edge) rows[edge] = column[places[edge]];
    }
  };
  if (line.edges > 0) {
    fetch(sources_.halves[setting_.launch.half], line.cells, neighbors_);
    fetch(kept_, line.slots, own_);
    std::copy_n(line.slots.begin(), line.edges, &slots_[rows_]);
    if (setting_.launch.reads_weights) std::copy_n(line.weights.begin(), line.edges, &weights_[rows_]);
  }
  rows_ += line.edges;
  ++lines_;
}

void EdgeLanes::AddListed(uint32_t slot, size_t other_cell, const ir::Bits* listed, ir::Bits weight) {
  if (rows_ == kBatchRows) Land();
  const Table& values = sources_.halves[setting_.launch.half];
  const bool gathers = setting_.launch.gathers;
  for (size_t field = 0; field < own_.size(); ++field)
    own_[field][rows_] = gathers ? listed[field] : values[field][other_cell];
  for (size_t field = 0; field < neighbors_.size(); ++field)
    neighbors_[field][rows_] = gathers ? values[field][other_cell] : listed[field];
  weights_[rows_] = weight;
  slots_[rows_++] = slot;
}

void EdgeLanes::Push(uint32_t slot, const ir::Bits* listed, ir::Bits weight) {
  const uint32_t lanes = setting_.geometry.vertex_lanes;
  AddListed(slot, sources_.CellOf(engine_, slot / lanes) + slot % lanes, listed, weight);
}

void EdgeLanes::Gather(uint32_t cell, const ir::Bits* listed, ir::Bits weight) {
  AddListed(setting_.slots, cell, listed, weight);
}

void EdgeLanes::CloseGather(uint32_t slot) {
  Land();
  const auto gathered = setting_.slots;
  Join(gathered, slot);
  for (size_t field = 0; field < accumulators.size(); ++field)
    accumulators[field][gathered] = setting_.facts.edge_identity[field];
}

void EdgeLanes::Land() {
  lines_ = 0;
  if (rows_ == 0) return;
  process_.Feed(kOwnValue, own_);
  process_.Feed(kNeighborValue, neighbors_);
  if (!process_.kernel.inputs[kWeight].fields.empty()) process_.Feed(kWeight, 0, weights_.data());
  process_.Run(rows_);
  edges += rows_;
  // A list's edges may share an accumulator.
  const uint32_t together = setting_.launch.follows ? 1 : rows_;
  for (uint32_t first = 0; first < rows_; first += together) Reduce(first, together);
  rows_ = 0;
}

void EdgeLanes::Reduce(uint32_t first, uint32_t rows) {
  const uint32_t* const slots = &slots_[first];
  for (size_t field = 0; field < accumulators.size(); ++field) {
    const ir::Bits* const all = accumulators[field].data();
    ir::Bits* const totals = totals_[field].data();
    for (uint32_t row = 0; row < rows; ++row) totals[row] = all[slots[row]];
    accumulate_.Feed(0, field, totals);
    accumulate_.Feed(1, field, process_.Output(0, field) + first);
  }
  accumulate_.Run(rows);
  for (size_t field = 0; field < accumulators.size(); ++field) {
    ir::Bits* const all = accumulators[field].data();
    const ir::Bits* const totals = accumulate_.Output(0, field);
    for (uint32_t row = 0; row < rows; ++row) all[slots[row]] = totals[row];
  }
}

void EdgeLanes::Join(uint32_t from, uint32_t to) {
  for (size_t field = 0; field < accumulators.size(); ++field) totals_[field][0] = accumulators[field][to];
  accumulate_.Feed(0, accumulators, from);
  accumulate_.Feed(1, totals_);
  accumulate_.Run(1);
  for (size_t field = 0; field < accumulators.size(); ++field) accumulators[field][to] = *accumulate_.Output(0, field);
}

}  // namespace edgemill::sim::cycles
