#include "sim/cycles/datapath/line_decoder.h"

#include <cstring>

namespace edgemill::sim::cycles {

LineDecoder::LineDecoder(const Setting& setting) : setting_(setting) {
  const auto [high, middle, low] = setting.geometry.radices;
  for (uint32_t lane = 0; lane < setting.geometry.lanes; ++lane) {
    low_digit_[lane] = static_cast<uint8_t>(lane % low);
    middle_digit_[lane] = static_cast<uint8_t>(lane / low % middle * low);
    high_digit_[lane] = static_cast<uint8_t>(lane - low_digit_[lane] - middle_digit_[lane]);
  }
}

void LineDecoder::Open(const Launch::Pointers& pointers) {
  lines_ = &setting_.buffers.At(pointers.lines.address);
  weights_ = pointers.weights.beats > 0 ? &setting_.buffers.At(pointers.weights.address) : nullptr;
  next_word_ = next_weight_bit_ = 0;
}

const Line& LineDecoder::Next(const ir::LineCommand& command, uint32_t source_row, uint32_t first_slot) {
  const ir::Geometry& geometry = setting_.geometry;
  const uint32_t lanes = geometry.lanes, plane_words = geometry.LineBits(ir::kPlaneBits) / 32;
  // A byte of a plane serves two lanes. Loops of a fixed length are vectorised.
  std::array<uint32_t, host::Cell::kBanks / 2> even{}, odd{};
  for (uint32_t plane = 0; plane < ir::kLeastPlanes + command.extra_planes; ++plane, next_word_ += plane_words) {
    std::array<uint8_t, host::Cell::kBanks / 2> bytes{};
    std::memcpy(bytes.data(), &lines_->words[next_word_], plane_words * sizeof(uint32_t));
    for (size_t i = 0; i < bytes.size(); ++i) {
      even[i] |= (uint32_t{bytes[i]} & 15) << ir::kPlaneBits * plane;
      odd[i] |= (uint32_t{bytes[i]} >> 4) << ir::kPlaneBits * plane;
    }
  }
  if (next_word_ == lines_->words.size()) next_word_ = 0;
  Line::ByEdge<uint32_t> words, rows, offsets;
  for (size_t i = 0; i < even.size(); ++i) words[2 * i] = even[i], words[2 * i + 1] = odd[i];
  for (size_t i = 0; i < words.size(); ++i)
    rows[i] = ir::SourceOffset(words[i]), offsets[i] = ir::DestinationOffset(words[i]);

  const uint32_t low = geometry.radices[2], rest = geometry.radices[1] * low, first_row = source_row + command.source_row;
  const int weight_bits = weights_ != nullptr ? setting_.design.program.weight->type.bits : 0;
  uint32_t edges = 0;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    const uint32_t second = lane - low_digit_[lane] + (words[lane] >> 4 & 3);
    const uint32_t first = second - middle_digit_[lane] + (words[second] >> 2 & 3) * low;
    const uint32_t bank = first - high_digit_[lane] + (words[first] & 3) * rest;
    line_.cells[edges] = (first_row + rows[bank]) * lanes + bank;
    line_.slots[edges] = first_slot + static_cast<uint16_t>(command.destination_row + offsets[lane]) * lanes + lane;
    if (weight_bits > 0) line_.weights[edges] = weights_->Get(next_weight_bit_ + lane * weight_bits, weight_bits);
    edges += offsets[lane] != 0 ? 1 : 0;
  }
  line_.edges = edges;
  if (weight_bits > 0 && (next_weight_bit_ += geometry.LineBits(weight_bits)) == 8 * weights_->Bytes())
    next_weight_bit_ = 0;
  return line_;
}

}  // namespace edgemill::sim::cycles
