#include "sim/cycles/datapath/line_decoder.h"

#include <cstring>

namespace edgemill::sim::cycles {
namespace {

// A byte's halves, each at the foot of a word of its own.
constexpr std::array<uint64_t, 256> kSpread = [] {
  std::array<uint64_t, 256> spread{};
  for (uint64_t byte = 0; byte < spread.size(); ++byte) spread[byte] = (byte & 15) | byte >> 4 << 32;
  return spread;
}();

}  // namespace

LineDecoder::LineDecoder(const Setting& setting) : setting_(setting) {
  for (uint32_t stage = 0, step = setting.geometry.lanes; const uint32_t radix : setting.geometry.radices) {
    step /= radix;
    for (uint32_t position = 0; position < setting.geometry.lanes; ++position) {
      for (uint32_t select = 0; uint8_t & input : inputs_[stage][position])
        input = static_cast<uint8_t>(position + (select++ % radix - position / step % radix) * step);
    }
    ++stage;
  }
}

void LineDecoder::Open(const Launch::Pointers& pointers) {
  shares_.clear();
  for (const Range& share : pointers.lines) shares_.push_back(&setting_.buffers.At(share.address));
  weights_ = pointers.weights.beats > 0 ? &setting_.buffers.At(pointers.weights.address) : nullptr;
  next_share_word_ = next_weight_bit_ = first_word_ = end_word_ = 0;
}

const uint32_t* LineDecoder::TakeWords(uint32_t count) {
  if (end_word_ - first_word_ < count) {
    std::memmove(gathered_.data(), gathered_.data() + first_word_, (end_word_ - first_word_) * sizeof(uint32_t));
    end_word_ -= std::exchange(first_word_, 0);
  }
  const uint32_t beat_words = setting_.beat.Words();
  while (end_word_ - first_word_ < count) {
    for (const host::Beats* share : shares_)
      std::copy_n(&share->words[next_share_word_], beat_words,
                  &gathered_[std::exchange(end_word_, end_word_ + beat_words)]);
    if ((next_share_word_ += beat_words) == shares_.front()->words.size()) next_share_word_ = 0;
  }
  return &gathered_[std::exchange(first_word_, first_word_ + count)];
}

const Line& LineDecoder::Next(const ir::LineCommand& command, uint32_t source_row, uint32_t first_slot) {
  const ir::Geometry& geometry = setting_.geometry;
  const uint32_t lanes = geometry.lanes, plane_words = geometry.LineBits(ir::kPlaneBits) / 32;
  // Each 32 bits of a plane serve eight lanes, and each byte two.
  Line::ByEdge<uint32_t> words;
  const uint32_t planes = ir::kLeastPlanes + command.extra_planes;
  const uint32_t* line_words = TakeWords(planes * plane_words);
  for (uint32_t group = 0; 8 * group < lanes; ++group) {
    std::array<uint64_t, 4> pairs{};
    for (uint32_t plane = planes; plane-- > 0;) {
      const uint32_t bits = line_words[plane * plane_words + group];
#pragma GCC unroll 4
      for (size_t i = 0; i < pairs.size(); ++i) pairs[i] = pairs[i] << ir::kPlaneBits | kSpread[bits >> 8 * i & 255];
    }
    std::memcpy(&words[8 * group], pairs.data(), sizeof(pairs));
  }

  // Loops of a fixed length are vectorised.
  Line::ByEdge<uint32_t> cells, slots, offsets;
  const uint32_t first_row = source_row + command.source_row, destination_row = command.destination_row;
  for (uint32_t group = 0; 8 * group < lanes; ++group) {
    for (uint32_t i = 0; i < 8; ++i) {
      const size_t lane = size_t{8} * group + i;
      offsets[lane] = ir::DestinationOffset(words[lane]);
      cells[lane] = (first_row + ir::SourceOffset(words[lane])) * lanes + 8 * group + i;
      slots[lane] = first_slot + ((destination_row + offsets[lane]) & UINT16_MAX) * lanes + 8 * group + i;
    }
  }

  const int weight_bits = weights_ != nullptr ? setting_.design.program.weight->type.bits : 0;
  uint32_t edges = 0;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    const uint32_t second = inputs_[2][lane][words[lane] >> 4 & 3], first = inputs_[1][second][words[second] >> 2 & 3];
    line_.cells[edges] = cells[inputs_[0][first][words[first] & 3]];
    line_.slots[edges] = slots[lane];
    if (weight_bits > 0) line_.weights[edges] = weights_->Get(next_weight_bit_ + lane * weight_bits, weight_bits);
    edges += offsets[lane] != 0 ? 1 : 0;
  }
  line_.edges = edges;
  if (weight_bits > 0 && (next_weight_bit_ += geometry.LineBits(weight_bits)) == 8 * weights_->Bytes())
    next_weight_bit_ = 0;
  return line_;
}

}  // namespace edgemill::sim::cycles
