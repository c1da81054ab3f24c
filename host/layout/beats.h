#pragma once

#include <vector>

#include "ir/dataflow/host_interface.h"
#include "support/arithmetic.h"

namespace edgemill::host {

// A buffer's contents, in whole 512-bit beats.
struct Beats {
  static constexpr uint64_t kWordsInBeat = 16;

  std::vector<uint32_t> words;

  uint32_t Count() const { return static_cast<uint32_t>(words.size() / kWordsInBeat); }
  uint64_t Bytes() const { return words.size() * sizeof(uint32_t); }
  void Grow(uint64_t beats) { words.resize(words.size() + beats * kWordsInBeat); }
};

// Where items of one width lie in a stream of beats, as em_unpacker reads them.
class Packing {
 public:
  explicit Packing(uint64_t item_bits, bool packed = true)
      : item_bits_(item_bits), items_(packed ? ir::ItemsInBeat(item_bits) : 1), beats_(CeilDivide(item_bits, 512)) {}

  uint32_t BeatsOf(uint64_t items) const { return static_cast<uint32_t>(CeilDivide(items, items_) * beats_); }
  uint64_t FirstBit(uint64_t item) const { return item / items_ * beats_ * 512 + item % items_ * item_bits_; }

 private:
  uint64_t item_bits_;
  uint64_t items_;  // So many items take so many beats.
  uint64_t beats_;
};

}  // namespace edgemill::host
