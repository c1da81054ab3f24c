// The arithmetic of the table of operations. Each Meaning here inlines one operation into a loop over columns, which
// the compiler can then vectorise.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <type_traits>

#include "ir/evaluate.h"
#include "ir/float36.h"
#include "ir/floats/elementary.h"
#include "ir/floats/half.h"

namespace edgemill::ir::meanings {

// Holds any operand exactly, and any product but that of two large UInt<64>s.
__extension__ using Exact = __int128;

struct Outcome {
  Bits bits;
  bool wrapped = false;
};

// Converts between the bits of any type but Float and the integer that they encode.
class Integer {
 public:
  explicit Integer(Type type)
      : mask_(Mask(type.bits)), sign_(IsSigned(type) ? Smallest(type) : 0), fraction_(type.fraction) {}

  Exact Decode(Bits bits) const { return Exact{Order(bits)} - sign_; }
  // Compares as unsigned in the type's order.
  Bits Order(Bits bits) const { return bits ^ sign_; }
  Outcome Wrap(Exact value) const { return {static_cast<Bits>(value) & mask_, value < Lowest() || value > Highest()}; }
  Outcome Clamp(Exact value) const { return {static_cast<Bits>(std::clamp(value, Lowest(), Highest())) & mask_}; }
  Exact Lowest() const { return -Exact{sign_}; }
  Exact Highest() const { return mask_ ^ sign_; }
  int Fraction() const { return fraction_; }

 private:
  Bits mask_;
  Bits sign_;
  int fraction_;
};

// Float16 is computed in doubles, which have so many more bits that rounding twice changes nothing.
template <Type kType>
struct Floating {
  using Real = std::conditional_t<kType == kFloat32, float, double>;
  using Word = std::conditional_t<kType == kFloat32, uint32_t, uint64_t>;
  static constexpr Bits kSign = SignBit(kType);
  static constexpr Bits kNan = QuietNan(kType);

  static Real Decode(Bits bits) {
    if constexpr (kType == kFloat16) return half::Decode(bits);
    return std::bit_cast<Real>(static_cast<Word>(bits));
  }
  template <typename Number>
  static Outcome Encode(Number value) {
    if constexpr (kType == kFloat16) return {half::Encode(value)};
    const auto real = static_cast<Real>(value);
    return {std::isnan(real) ? static_cast<Word>(kNan) : std::bit_cast<Word>(real)};
  }
  static Outcome Encode(bool truth) { return {truth}; }
  static Outcome Extreme(Bits a, Bits b, bool largest) {
    if (std::isunordered(Decode(a), Decode(b))) return {kNan};
    const bool a_is_lower = Decode(a) < Decode(b) || (a & kSign) > (b & kSign);
    return {a_is_lower == largest ? b : a};
  }
};

// `operation` is a function from three operands to an Outcome.
template <typename Operation>
bool Loop(const Columns& columns, Operation operation) {
  // Copies, which the compiler knows that no store in the loops changes.
  const auto [a, b, c] = columns.operands;
  const std::span<Bits> out = columns.results;
  if (const uint32_t* const ends = columns.ends) {
    for (size_t run = 0, term = 0; run < out.size(); ++run) {
      Bits total = out[run];
      for (; term < ends[run]; ++term) total = operation(total, b[term], 0).bits;
      out[run] = total;
    }
    return false;
  }
  uint8_t any = 0;
  for (size_t i = 0; i < out.size(); ++i) {
    const Outcome outcome = operation(a[i], b[i], c[i]);
    out[i] = outcome.bits;
    any |= outcome.wrapped;
  }
  for (size_t i = 0; any != 0 && i < out.size(); ++i) columns.wrapped[i] = operation(a[i], b[i], c[i]).wrapped;
  return any != 0;
}

// Calls `use` with the Floating of a Float type.
template <typename Use>
bool WithFloating(Type type, Use use) {
  if (type == kFloat32) return use(Floating<kFloat32>());
  return type == kFloat64 ? use(Floating<kFloat64>()) : use(Floating<kFloat16>());
}

// Five ways to make a Meaning of a function.

struct Values : Typing {
  Bits a, b, c;
};

// From the operands' Values to bits, which are cut to the result's width.
template <auto kFunction>
bool OnBits(const Typing& types, const Columns& columns) {
  return Loop(columns, [types, mask = Mask(types.result.bits)](Bits a, Bits b, Bits c) {
    return Outcome{kFunction(Values{types, a, b, c}) & mask};
  });
}

// From the Integer of the operands' type, and the two integers that they encode, to the exact result.
template <auto kFunction, bool kSaturates = false>
bool Exactly(const Typing& types, const Columns& columns) {
  return Loop(columns, [n = Integer(types.first)](Bits a, Bits b, Bits) {
    const Exact value = kFunction(n, n.Decode(a), n.Decode(b));
    return kSaturates ? n.Clamp(value) : n.Wrap(value);
  });
}

// From two unsigned keys that are in the operands' order to a truth.
template <auto kFunction>
bool Comparing(const Typing& types, const Columns& columns) {
  return Loop(columns,
              [n = Integer(types.first)](Bits a, Bits b, Bits) { return Outcome{kFunction(n.Order(a), n.Order(b))}; });
}

// From two floats, or two doubles, to another or to a truth.
template <auto kFunction>
bool OnReals(const Typing& types, const Columns& columns) {
  return WithFloating(types.first, [&]<typename F>(F) {
    return Loop(columns, [](Bits a, Bits b, Bits) { return F::Encode(kFunction(F::Decode(a), F::Decode(b))); });
  });
}

// From the operand's type and its Word to another Word.
template <auto kFunction>
bool OnWords(const Typing& types, const Columns& columns) {
  return Loop(columns, [type = types.first](Bits a, Bits, Bits) {
    return Outcome{static_cast<Bits>(kFunction(type, Word(type.bits, a)).Value())};
  });
}

// The functions that are shared, or too long for a row.

inline bool FloatSum(const Typing& types, const Columns& columns) {
  if (types.first != kFloat36) return OnReals<std::plus{}>(types, columns);
  return Loop(columns, [](Bits a, Bits b, Bits) { return Outcome{float36::Add(a, b)}; });
}

inline Exact Sum(Integer, Exact a, Exact b) { return a + b; }
inline Exact Difference(Integer, Exact a, Exact b) { return a - b; }

// A product too large to hold is replaced by another that is out of every type's range and has the same low bits.
inline Exact Product(Integer n, Exact a, Exact b) {
  Exact product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return (Exact{1} << 64) | static_cast<Bits>(product);
  return product >> n.Fraction();
}

inline Exact Quotient(Integer n, Exact a, Exact b) {
  return b != 0 ? (a << n.Fraction()) / b : a < 0 ? n.Lowest() : n.Highest();
}

inline Exact SquareRoot(Integer n, Exact a, Exact) {
  Exact root = 0;
  for (Exact bit = Exact{1} << 62; bit != 0; bit >>= 1) {
    if ((root + bit) * (root + bit) <= a << n.Fraction()) root += bit;
  }
  return root;
}

inline uint32_t Finalise(uint32_t hash) {
  hash = (hash ^ (hash >> 16)) * 0x85ebca6bU;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35U;
  return hash ^ (hash >> 16);
}

inline Bits Hash(Values v) { return Finalise(static_cast<uint32_t>(v.a) ^ Finalise(static_cast<uint32_t>(v.a >> 32))); }

// Meanings of their own.

template <bool kLargest>
bool Extreme(const Typing& types, const Columns& columns) {
  return Loop(columns, [n = Integer(types.first)](Bits a, Bits b, Bits) {
    return Outcome{(n.Order(a) < n.Order(b)) == kLargest ? b : a};
  });
}

template <bool kLargest>
bool FloatExtreme(const Typing& types, const Columns& columns) {
  return WithFloating(types.first, [&]<typename F>(F) {
    return Loop(columns, [](Bits a, Bits b, Bits) { return F::Extreme(a, b, kLargest); });
  });
}

template <bool kLeft>
bool Shift(const Typing& types, const Columns& columns) {
  return Loop(columns, [n = Integer(types.first)](Bits a, Bits b, Bits) {
    if (kLeft) return b < 64 ? n.Wrap(n.Decode(a) << b) : Outcome{0, a != 0};
    return n.Wrap(n.Decode(a) >> std::min<Bits>(b, 64));
  });
}

template <bool kSaturates>
bool Cast(const Typing& types, const Columns& columns) {
  const int shift = types.result.fraction - types.first.fraction;
  return Loop(columns, [shift, source = Integer(types.first), target = Integer(types.result)](Bits a, Bits, Bits) {
    const Exact value = shift >= 0 ? source.Decode(a) << shift : source.Decode(a) >> -shift;
    return kSaturates ? target.Clamp(value) : target.Wrap(value);
  });
}

template <typename To>
bool CastToFloat(Type from, const Columns& columns) {
  using Real = typename To::Real;
  if (IsFloat(from)) {
    return WithFloating(from, [&]<typename F>(F) {
      return Loop(columns, [](Bits a, Bits, Bits) { return To::Encode(F::Decode(a)); });
    });
  }
  // A long double holds any of them exactly.
  using Whole = std::conditional_t<std::is_same_v<To, Floating<kFloat16>>, long double, Real>;
  const auto convert = [&](auto decode, Whole scale = 1) {
    return Loop(columns, [=](Bits a, Bits, Bits) { return To::Encode(static_cast<Whole>(decode(a)) * scale); });
  };
  if (from == UIntType(64)) return convert([](Bits a) { return a; });
  return convert([n = Integer(from)](Bits a) { return static_cast<int64_t>(n.Decode(a)); },
                 std::ldexp(Whole{1}, -from.fraction));
}

template <bool kSaturates>
bool FloatCast(const Typing& types, const Columns& columns) {
  const Type from = types.first;
  if (types.result == kFloat36) return Loop(columns, [](Bits a, Bits, Bits) { return Outcome{float36::Widen(a)}; });
  if (from == kFloat36) return Loop(columns, [](Bits a, Bits, Bits) { return Outcome{float36::Narrow(a)}; });
  if (IsFloat(types.result))
    return WithFloating(types.result, [&]<typename F>(F) { return CastToFloat<F>(from, columns); });
  const Integer target(types.result);
  return WithFloating(from, [&]<typename F>(F) {
    return Loop(columns, [=, scale = std::ldexp(1.0, target.Fraction())](Bits a, Bits, Bits) {
      const double value = scale * F::Decode(a);
      if (std::isnan(value)) return Outcome{0, !kSaturates};
      const auto whole = static_cast<Exact>(std::clamp(value, -0x1p65, 0x1p65));
      return Outcome{target.Clamp(whole).bits, !kSaturates && target.Wrap(whole).wrapped};
    });
  });
}

}  // namespace edgemill::ir::meanings
