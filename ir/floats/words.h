// Two kinds of unsigned word with the same operations, so that a circuit that is written once is both computed and
// built. Operands have one width unless noted, and a truth is one bit wide.
#pragma once

#include <bit>
#include <span>

#include "ir/cores/integer_cores.h"
#include "ir/cores/product_cores.h"

namespace edgemill::ir {

// A known value.
class Word {
 public:
  Word(int width, WideBits bits) : bits_(bits & WideMask(width)), width_(width) {}

  int Width() const { return width_; }
  WideBits Value() const { return bits_; }
  static Word Constant(int width, WideBits bits) { return {width, bits}; }

  Word Slice(int low, int width) const { return {width, bits_ >> low}; }
  Word Resize(int width) const { return {width, bits_}; }
  Word Above(Word low) const { return {width_ + low.width_, bits_ << low.width_ | low.bits_}; }
  Word Any() const { return {1, bits_ != 0}; }
  Word Less(Word other) const { return {1, bits_ < other.bits_}; }
  Word Choose(Word yes, Word no) const { return bits_ != 0 ? yes : no; }
  // These two take an operand of any width.
  Word ShiftRight(Word distance) const { return {width_, distance.bits_ < 128 ? bits_ >> distance.bits_ : 0}; }
  Word operator*(Word other) const { return {width_ + other.width_, bits_ * other.bits_}; }
  Word operator+(Word other) const { return {width_, bits_ + other.bits_}; }
  Word operator-(Word other) const { return {width_, bits_ - other.bits_}; }
  Word operator&(Word other) const { return {width_, bits_ & other.bits_}; }
  Word operator|(Word other) const { return {width_, bits_ | other.bits_}; }
  Word operator^(Word other) const { return {width_, bits_ ^ other.bits_}; }
  Word operator~() const { return {width_, ~bits_}; }

 private:
  WideBits bits_;
  int width_;
};

// A core's result.
class Signal {
 public:
  Signal(CoreBuilder& cores, CoreId id) : cores_(&cores), id_(id) {}

  int Width() const { return cores_->Width(id_); }
  CoreId Id() const { return id_; }
  Signal Constant(int width, WideBits bits) const { return Of(cores_->Constant(width, bits)); }

  Signal Slice(int low, int width) const { return Of(cores_->Slice(id_, low, width)); }
  Signal Resize(int width) const { return Of(cores_->Resize(id_, width)); }
  Signal Above(Signal low) const { return Of(cores_->Concat(id_, low.id_)); }
  Signal Any() const { return Of(cores_->Any(id_)); }
  Signal Less(Signal other) const { return Of(cores_->Compare(CoreKind::kLess, id_, other.id_)); }
  Signal Choose(Signal yes, Signal no) const { return Of(cores_->Select(id_, yes.id_, no.id_)); }
  Signal ShiftRight(Signal distance) const {
    return Of(integer_cores::Shifted(*cores_, CoreKind::kShiftRight, id_, distance.id_));
  }
  Signal operator*(Signal other) const { return Of(Product(*cores_, id_, other.id_, Width() + other.Width())); }
  Signal operator+(Signal other) const { return With(CoreKind::kAdd, other); }
  Signal operator-(Signal other) const { return With(CoreKind::kSubtract, other); }
  Signal operator&(Signal other) const { return With(CoreKind::kAnd, other); }
  Signal operator|(Signal other) const { return With(CoreKind::kOr, other); }
  Signal operator^(Signal other) const { return With(CoreKind::kXor, other); }
  Signal operator~() const { return Of(cores_->Not(id_)); }

 private:
  Signal Of(CoreId id) const { return {*cores_, id}; }
  Signal With(CoreKind kind, Signal other) const { return Of(cores_->Binary(kind, id_, other.id_)); }

  CoreBuilder* cores_;
  CoreId id_;
};

namespace words {

// A negative number is taken in two's complement.
template <typename W>
W Like(W word, int64_t number) {
  return word.Constant(word.Width(), static_cast<WideBits>(number));
}

template <typename W>
W Top(W word, int width = 1) {
  return word.Slice(word.Width() - width, width);
}

// Times 2^power, rounded down, in so many bits.
template <typename W>
W Scale(W word, int power, int width) {
  if (power > 0) return word.Resize(width - power).Above(word.Constant(power, 0));
  return -power < word.Width() ? Top(word, word.Width() + power).Resize(width) : word.Constant(width, 0);
}

template <typename W>
W NegatedIf(W condition, W word) {
  return condition.Choose(Like(word, 0) - word, word);
}

// Entry `index` of a table of constants, which has one for each of its values.
template <typename W>
W Entry(std::span<const WideBits> table, W index, int width) {
  if (table.size() == 1) return index.Constant(width, table[0]);
  const size_t half = table.size() / 2;
  const W low = Entry(table.first(half), index, width), high = Entry(table.subspan(half), index, width);
  return index.Slice(std::countr_zero(half), 1).Choose(high, low);
}

template <typename W>
struct Normalised {
  W word;      // With its top bit set, unless it is zero.
  W distance;  // By which it was shifted left.
};

template <typename W>
Normalised<W> Normalise(W word) {
  W distance = word.Constant(1, 0);
  for (auto step = static_cast<int>(std::bit_floor(static_cast<unsigned>(word.Width() - 1))); step > 0; step /= 2) {
    const W stays = Top(word, step).Any();
    word = stays.Choose(word, Scale(word, step, word.Width()));
    distance = distance.Above(~stays);
  }
  return {word, distance};
}

}  // namespace words
}  // namespace edgemill::ir
