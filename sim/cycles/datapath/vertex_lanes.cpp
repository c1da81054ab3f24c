#include "sim/cycles/datapath/vertex_lanes.h"

#include <algorithm>

namespace edgemill::sim::cycles {

VertexLanes::VertexLanes(const Setting& setting, uint32_t engine, Sources& sources, EdgeLanes& edge_lanes)
    : setting_(setting),
      engine_(engine),
      sources_(sources),
      edge_lanes_(edge_lanes),
      reduced_(Repeated(setting.facts.edge_identity, kBatchRows)),
      terms_(Repeated(setting.facts.total_identity, kBatchRows)),
      partial_totals_(terms_),
      earlier_totals_(terms_),
      marks_(setting.has_frontier ? setting.steps >> setting.granule_shift : 0),
      lists_(lanes_) {
  for (int bits = 0; const ir::Field& field : update_.kernel.outputs[kState].fields) {
    states_.emplace_back(setting.slots);
    old_states_.emplace_back(kBatchRows);
    if ((bits += field.type.bits) <= setting.design.host.part_bits[0]) ++variable_fields_;
  }
}

void VertexLanes::Start() {
  update_.Hold({launch_.update_held});
  for (size_t field = 0; field < totals_.size(); ++field) {
    std::ranges::fill(partial_totals_[field], setting_.facts.total_identity[field]);
    if (launch_.resumes) partial_totals_[field][0] = totals_[field];
  }
  partial_rows_ = 1;
  if (launch_.notes) lists_.assign(lanes_, {});
}

void VertexLanes::Update(const Step& step) {
  // As em_piece_join has it.
  const uint32_t stride = setting_.design.host.piece_distance * lanes_ + 1;
  for (ir::Bits pieces = launch_.reads_edges ? ~step.ends & ir::Mask(static_cast<int>(lanes_)) : 0; pieces != 0;
       pieces &= pieces - 1) {
    const uint32_t slot = step.number * lanes_ + std::countr_zero(pieces);
    if (slot + stride < setting_.slots) edge_lanes_.Join(slot, slot + stride);
  }
  batch_.push_back(step);
  if (step.is_last) return Finish();
  if (launch_.ReadsWhatItWrites() || (batch_.size() + 1) * lanes_ > kBatchRows) RunBatch();
}

void VertexLanes::Finish() {
  RunBatch();
  for (uint32_t rows = std::bit_ceil(partial_rows_) / 2; rows > 0; rows /= 2) {
    for (size_t field = 0; field < totals_.size(); ++field)
      std::copy_n(&partial_totals_[field][rows], rows, terms_[field].begin());
    CombineTotals(rows);
  }
  for (size_t field = 0; field < totals_.size(); ++field) totals_[field] = partial_totals_[field][0];
}

bool VertexLanes::ListOverflowed() const {
  return std::ranges::any_of(lists_, [](const std::vector<Listed>& list) { return list.size() == ir::kListRows; });
}

void VertexLanes::ForEachStretch(const auto& copy) const {
  for (size_t first = 0, end = 1; first < batch_.size(); first = end++) {
    while (end < batch_.size() && batch_[end].number == batch_[end - 1].number + 1) ++end;
    copy(first * lanes_, size_t{batch_[first].number} * lanes_, (end - first) * lanes_);
  }
}

// Beyond the chip, a sweep has only the parts of the state that cross memory.
bool VertexLanes::IsInPart(size_t field, uint32_t parts) const {
  return !setting_.is_partitioned || (parts >> (field < variable_fields_ ? 0 : 1) & 1) != 0;
}

uint32_t* VertexLanes::WordsOf(uint32_t step) const {
  host::Beats& column = setting_.buffers.At(launch_.pointers[engine_].column);
  return &column.words[size_t{step} * setting_.geometry.StepBits(setting_.design.host.word_bits) / 32];
}

void VertexLanes::RunBatch() {
  if (batch_.empty()) return;
  FeedKernel();
  update_.Run(batch_.size() * lanes_);
  KeepResults();
  AddToTotals();
  if (setting_.has_frontier) NoteFrontier();
  batch_.clear();
}

void VertexLanes::FeedKernel() {
  ForEachStretch([&](size_t row, size_t slot, size_t rows) {
    for (size_t field = 0; field < states_.size(); ++field) {
      ir::Bits* const old = &old_states_[field][row];
      IsInPart(field, launch_.reads_state) ? std::copy_n(&states_[field][slot], rows, old) : std::fill_n(old, rows, 0);
    }
    for (size_t field = 0; field < reduced_.size(); ++field) {
      ir::Bits* const accumulators = &edge_lanes_.accumulators[field][slot];
      std::copy_n(accumulators, rows, &reduced_[field][row]);
      std::fill_n(accumulators, rows, setting_.facts.edge_identity[field]);
    }
  });
  const uint32_t lane_words = setting_.design.host.word_bits / 32;
  for (size_t i = 0; launch_.loads && i < batch_.size(); ++i) {
    const uint32_t* const words = WordsOf(batch_[i].number);
    for (uint32_t lane = 0; lane < lanes_; ++lane) words_[i * lanes_ + lane] = words[lane * lane_words];
  }
  update_.Feed(kOldState, old_states_);
  update_.Feed(kReduced, reduced_);
  update_.Feed(kLoadedWord, 0, words_.data());
}

void VertexLanes::KeepResults() {
  ForEachStretch([&](size_t row, size_t slot, size_t rows) {
    for (size_t field = 0; field < states_.size(); ++field) {
      if (IsInPart(field, launch_.writes_state))
        std::copy_n(update_.Output(kState, field) + row, rows, &states_[field][slot]);
    }
  });
  for (size_t field = 0; launch_.writes_cache && field < sources_.fields; ++field) {
    std::vector<ir::Bits>& values = sources_.halves[launch_.WrittenHalf()][field];
    for (const ir::Bits* value = update_.Output(kValue, field); const Step step : batch_)
      std::copy_n(std::exchange(value, value + lanes_), lanes_, &values[sources_.CellOf(engine_, step.number)]);
  }
  const uint32_t lane_words = setting_.design.host.word_bits / 32;
  for (size_t i = 0; launch_.saves && i < batch_.size(); ++i) {
    uint32_t* const words = WordsOf(batch_[i].number);
    for (uint32_t lane = 0; lane < lanes_; ++lane)
      words[lane * lane_words] = static_cast<uint32_t>(update_.Output(kSavedWord, 0)[i * lanes_ + lane]);
  }
}

void VertexLanes::AddToTotals() {
  for (size_t field = 0; field < totals_.size(); ++field) {
    const ir::Bits* const terms = update_.Output(kTerm, field);
    for (size_t row = 0; const Step step : batch_) {
      for (uint32_t lane = 0; lane < lanes_; ++lane, ++row)
        terms_[field][row] = (step.ends >> lane & 1) != 0 ? terms[row] : setting_.facts.total_identity[field];
    }
  }
  const auto rows = static_cast<uint32_t>(batch_.size()) * lanes_;
  CombineTotals(rows);
  partial_rows_ = std::max(partial_rows_, rows);
}

// An output may be one of the inputs, so none is overwritten before all are read.
void VertexLanes::CombineTotals(uint32_t rows) {
  for (size_t field = 0; field < totals_.size(); ++field)
    std::copy_n(partial_totals_[field].begin(), rows, earlier_totals_[field].begin());
  total_.Feed(0, earlier_totals_);
  total_.Feed(1, terms_);
  total_.Run(rows);
  for (size_t field = 0; field < totals_.size(); ++field)
    std::copy_n(total_.Output(0, field), rows, partial_totals_[field].begin());
}

// As em_marks and em_vertex_list have it.
void VertexLanes::NoteFrontier() {
  const ir::Bits *const awake = update_.Output(kAwake, 0), *const listed = update_.Output(kListed, 0);
  for (size_t row = 0; const Step step : batch_) {
    const uint32_t granule = step.number >> setting_.granule_shift;
    if (granule << setting_.granule_shift == step.number) marks_[granule] = false;
    for (uint32_t lane = 0; lane < lanes_; ++lane, ++row) {
      if (awake[row] != 0) marks_[granule] = true;
      if (!launch_.notes || listed[row] == 0 || lists_[lane].size() == ir::kListRows) continue;
      Listed& entry = lists_[lane].emplace_back(static_cast<uint32_t>(update_.Output(kListFirst, 0)[row]),
                                                static_cast<uint32_t>(update_.Output(kListCount, 0)[row]));
      for (size_t field = 0; field < sources_.fields; ++field)
        entry.value.push_back(update_.Output(kValue, field)[row]);
    }
  }
}

}  // namespace edgemill::sim::cycles
