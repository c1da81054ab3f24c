// Floats of any format, taken apart and put together in the words of words.h.
#pragma once

#include "ir/floats/words.h"

namespace edgemill::ir::words {

// Holds, in two's complement, the exponent of any product or quotient.
constexpr int kExponentWidth = 14;

// Of the flags, NaN overrides zero, zero overrides infinity, and each the number.
template <typename W>
struct Unpacked {
  W negative, nan, zero, infinite;
  W exponent;     // Of the significand's top bit, with no bias.
  W significand;  // Of any width.
};

// A subnormal's significand is left with its top bit clear.
template <typename W>
Unpacked<W> Split(Type type, W value) {
  const W fraction = value.Slice(0, FractionBits(type)), field = value.Slice(FractionBits(type), ExponentBits(type));
  const W is_normal = field.Any(), is_special = ~(~field).Any(), has_fraction = fraction.Any();
  const W biased = (field | (~is_normal).Resize(field.Width())).Resize(kExponentWidth);
  return {Top(value),
          is_special & has_fraction,
          ~(is_normal | has_fraction),
          is_special & ~has_fraction,
          biased - Like(biased, ExponentBias(type)),
          is_normal.Above(fraction)};
}

template <typename W>
Unpacked<W> Normalise(Unpacked<W> number) {
  const auto [significand, distance] = Normalise(number.significand);
  number.significand = significand;
  number.exponent = number.exponent - distance.Resize(kExponentWidth);
  return number;
}

// The cheaper form, for a significand that has one of its two top bits set.
template <typename W>
Unpacked<W> NormaliseByOne(Unpacked<W> number) {
  const W stays = Top(number.significand);
  number.significand = stays.Choose(number.significand, Scale(number.significand, 1, number.significand.Width()));
  number.exponent = number.exponent - (~stays).Resize(kExponentWidth);
  return number;
}

template <typename W>
Unpacked<W> Unpack(Type type, W value) {
  return Normalise(Split(type, value));
}

// A magnitude in units of 2^-fraction.
template <typename W>
Unpacked<W> FromFixed(W negative, W magnitude, int fraction) {
  const W no = magnitude.Constant(1, 0), exponent = Like(no.Resize(kExponentWidth), magnitude.Width() - 1 - fraction);
  return Normalise<W>({negative, no, ~magnitude.Any(), no, exponent, magnitude});
}

// The top `width` bits, of which the last is set if any that was dropped is.
template <typename W>
W Sticky(W word, int width) {
  if (word.Width() <= width) return Scale(word, width - word.Width(), width);
  return Top(word, width - 1).Above(word.Slice(0, word.Width() - width + 1).Any());
}

// Rounds a normalised number to nearest even, with gradual underflow and with overflow to infinity.
template <typename W>
W Pack(Type type, const Unpacked<W>& number) {
  const int fraction = FractionBits(type), width = fraction + 3, magnitude_bits = type.bits - 1;
  // One less than a normal number's field, since the hidden bit is added to it.
  const W field = number.exponent + Like(number.exponent, ExponentBias(type) - 1);
  const W is_tiny = Top(field), shortfall = Like(field, 1 - ExponentBias(type)) - number.exponent;
  const W distance = Like(field, width).Less(shortfall).Choose(Like(field, width), shortfall);
  const W normal = Sticky(number.significand, width);
  const W subnormal = Scale(normal, width, 2 * width).ShiftRight(distance.Resize(std::bit_width(unsigned(width))));
  const W kept = is_tiny.Choose(Sticky(subnormal, width), normal);
  const W rounds_up = kept.Slice(1, 1) & (kept.Slice(0, 1) | kept.Slice(2, 1));
  const W truncated = Scale(is_tiny.Choose(Like(field, 0), field), fraction, magnitude_bits) +
                      Top(kept, fraction + 1).Resize(magnitude_bits);
  const W overflows = ~is_tiny & ~field.Less(Like(field, 2 * ExponentBias(type)));
  const W finite = truncated + rounds_up.Resize(magnitude_bits);
  const W magnitude = (number.infinite | overflows).Choose(finite.Constant(magnitude_bits, Largest(type)), finite);
  return number.nan.Choose(finite.Constant(type.bits, QuietNan(type)),
                           number.negative.Above(number.zero.Choose(Like(finite, 0), magnitude)));
}

}  // namespace edgemill::ir::words
