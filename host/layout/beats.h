#pragma once

#include <utility>
#include <vector>

#include "ir/dataflow/dataflow.h"

namespace edgemill::host {

// A buffer's contents, in whole beats.
struct Beats {
  target::Beat beat;
  std::vector<uint32_t> words;

  static Beats Zeros(target::Beat beat, uint64_t beats) { return {beat, std::vector<uint32_t>(beats * beat.Words())}; }

  uint32_t Count() const { return static_cast<uint32_t>(words.size() / beat.Words()); }
  uint64_t Bytes() const { return words.size() * sizeof(uint32_t); }
  void Grow(uint64_t beats) { words.resize(words.size() + beats * beat.Words()); }

  // Sets bits that are still zero, from `bit` up.
  void Put(uint64_t bit, ir::Bits value) {
    uint64_t word = bit / 32;
    words[word] |= static_cast<uint32_t>(value << bit % 32);
    for (value >>= 32 - bit % 32; value != 0; value >>= 32) words[++word] |= static_cast<uint32_t>(value);
  }

  // The same for a struct whose Visit gives each field's name, bits and value.
  void PutRecord(uint64_t bit, auto record) {
    record.Visit([&](const char*, int width, auto field) {
      Put(std::exchange(bit, bit + width), static_cast<ir::Bits>(field) & ir::Mask(width));
    });
  }

  ir::Bits Get(uint64_t bit, int width) const {
    uint64_t word = bit / 32;
    ir::Bits value = words[word] >> bit % 32;
    for (int got = static_cast<int>(32 - bit % 32); got < width; got += 32) value |= ir::Bits{words[++word]} << got;
    return value & ir::Mask(width);
  }
};

// Records of a few words each, end to end, and then zeros up to a whole beat.
template <typename Record>
Beats PackRecords(target::Beat beat, const std::vector<Record>& records) {
  Beats packed = Beats::Zeros(beat, CeilDivide<uint64_t>(records.size() * Record::kBits, beat.bits));
  for (size_t i = 0; i < records.size(); ++i) packed.PutRecord(i * Record::kBits, records[i]);
  return packed;
}

// The reverse, with the zeros as records too. Each starts as `blank`.
template <typename Record>
std::vector<Record> UnpackRecords(const Beats& packed, const Record& blank = {}) {
  std::vector records(8 * packed.Bytes() / Record::kBits, blank);
  for (size_t i = 0; i < records.size(); ++i) {
    uint64_t bit = i * Record::kBits;
    records[i].Visit([&]<typename Field>(const char*, int width, Field& field) {
      field = static_cast<Field>(packed.Get(std::exchange(bit, bit + width), width));
    });
  }
  return records;
}

// Where items of `count` equal fields lie in a stream of beats, as em_unpacker reads them.
class Packing {
 public:
  Packing(target::Beat beat, uint32_t count, int field_bits, bool packed = true)
      : beat_bits_(beat.bits),
        item_bits_(static_cast<int>(count) * field_bits),
        items_(packed ? beat.Holds(item_bits_) : 1),
        beats_(beat.Spanned(item_bits_)) {}

  uint32_t BeatsOf(uint64_t items) const { return static_cast<uint32_t>(CeilDivide(items, items_) * beats_); }
  uint64_t FirstBit(uint64_t item) const { return item / items_ * beats_ * beat_bits_ + item % items_ * item_bits_; }

 private:
  int beat_bits_;
  int item_bits_;
  uint64_t items_;  // So many items take so many beats.
  uint64_t beats_;
};

// Of a stream with so many bits for each vertex, whose items are rows.
inline Packing RowPacking(const ir::Dataflow& design, int vertex_bits) {
  return {design.target.beat, design.schedule.vertex_lanes, vertex_bits};
}

}  // namespace edgemill::host
