#include "ir/floats/elementary.h"

#include <array>
#include <cmath>
#include <numbers>

#include "ir/floats/unpacked.h"

namespace edgemill::ir::words {
namespace {

constexpr int kIndexBits = 5;
constexpr int kEntries = 1 << kIndexBits;
constexpr int kReciprocalBits = 8;
// Beyond a format's own. The errors of all steps together stay within a dozen units of the last of them.
constexpr int kGuardBits = 6;

// These two need more bits than a long double has. Both are times 2^127.
constexpr WideBits kLog2OfE = WideBits{0xb8aa3b295c17f0bb} << 64 | 0xbe87fed0691d3e88;
constexpr WideBits kLogOf2 = WideBits{0x58b90bfbe8e7bcd5} << 64 | 0xe4f1d9cc01f97b57;

WideBits InFixedPoint(long double value, int fraction) { return static_cast<WideBits>(std::ldexp(value, fraction)); }

// A format's constants, each rounded down.
struct Tables {
  explicit Tables(Type type) : precision(FractionBits(type) + kGuardBits), log_precision(precision + kReciprocalBits) {
    for (int i = 0; i < kEntries; ++i) {
      powers[i] = InFixedPoint(std::exp2(static_cast<long double>(i) / kEntries), precision);
      // The two ends scale exactly, so that a logarithm near 0 loses nothing to cancellation.
      const double centre = i == 0 ? 1 : i == kEntries - 1 ? 2 : 1 + (i + 0.5) / kEntries;
      reciprocals[i] = static_cast<WideBits>(std::rint(std::ldexp(1 / centre, kReciprocalBits)));
      const long double reciprocal = std::ldexp(static_cast<long double>(reciprocals[i]), -kReciprocalBits);
      logarithms[i] = InFixedPoint(std::log(1 / reciprocal), log_precision);
    }
    logarithms.back() = kLogOf2 >> (127 - log_precision);
    long double term = 1;
    for (int power = 1;; ++power) {
      term *= std::numbers::ln2_v<long double> / power;
      if (InFixedPoint(term, precision - kIndexBits * power) == 0) break;
      exp_series.push_back(InFixedPoint(term, TermPrecision(power)));
    }
    for (int power = 0; precision > kIndexBits * power; ++power)
      log_series.push_back(InFixedPoint(1.0L / (power + 1), TermPrecision(power)));
  }

  // A coefficient needs fewer bits the higher the power that it multiplies.
  int TermPrecision(int power) const { return precision + 1 - kIndexBits * power; }

  int precision;
  int log_precision;
  std::array<WideBits, kEntries> powers{}, reciprocals{}, logarithms{};
  std::vector<WideBits> exp_series;  // Of (2^x - 1) / x.
  std::vector<WideBits> log_series;  // Of log(1 + x) / x, without their signs.
};

const Tables& TablesOf(Type type) {
  static const std::array all{Tables(kFloat16), Tables(kFloat32), Tables(kFloat64)};
  return all.at(std::countr_zero(static_cast<unsigned>(type.bits / kFloat16.bits)));
}

// A polynomial in x or, where it `alternates`, in -x. `x` is below 2^-kIndexBits, and has no bits above that. The
// result has one bit before its point and `precision` after it; each later coefficient has kIndexBits fewer.
template <typename W>
W Horner(std::span<const WideBits> coefficients, int precision, W x, W alternates) {
  const W first = x.Constant(precision + 1, coefficients[0]);
  if (coefficients.size() == 1) return first;
  const W rest = Horner(coefficients.subspan(1), precision - kIndexBits, x, alternates);
  const W factor = Top(x, std::min(x.Width(), precision - kIndexBits));
  const W product = Scale(factor * rest, -factor.Width(), first.Width());
  return alternates.Choose(first - product, first + product);
}

}  // namespace

// e^x = 2^t, of which t's whole part is the exponent, its next bits choose from the table, and the rest take the
// series.
template <typename W>
W Exp(Type type, W value) {
  const Tables& tables = TablesOf(type);
  const int precision = tables.precision, whole_bits = ExponentBits(type) + 1;
  const Unpacked<W> x = Split(type, value);
  const W distance = Like(x.exponent, whole_bits - 2) - x.exponent, is_far = Top(distance);
  const int constant_bits = whole_bits + precision + 1;
  const W product = x.significand * value.Constant(constant_bits, kLog2OfE >> (128 - constant_bits));
  const W size = Top(product, whole_bits + precision).ShiftRight(distance);
  const W t = NegatedIf(x.negative, size.Resize(kExponentWidth + precision));

  const W no = value.Constant(1, 0), rest = t.Slice(0, precision - kIndexBits);
  const W power = Entry<W>(tables.powers, t.Slice(rest.Width(), kIndexBits), precision + 1);
  const W series = Horner<W>(tables.exp_series, tables.TermPrecision(1), rest, no);
  const W growth = Scale(rest * series, -tables.TermPrecision(1), rest.Width());
  const W significand = power + Scale(power * growth, -precision, power.Width());
  return Pack<W>(type, {no, x.nan, is_far & x.negative, is_far, Top(t, kExponentWidth), significand});
}

// With x = 2^e m, and c near 1 / m from the table, log x = e log 2 - log c + log(1 + z), where z = m c - 1 is exact.
template <typename W>
W Log(Type type, W value) {
  const Tables& tables = TablesOf(type);
  const int fraction = FractionBits(type), z_fraction = fraction + kReciprocalBits;
  const int sum_fraction = fraction + tables.precision, whole_bits = ExponentBits(type) + 1;
  const Unpacked<W> x = Unpack(type, value);
  const W index = x.significand.Slice(fraction - kIndexBits, kIndexBits);
  const W scaled = x.significand * Entry<W>(tables.reciprocals, index, kReciprocalBits + 1);
  const W is_above = scaled.Slice(z_fraction, 1), z = NegatedIf(~is_above, scaled.Slice(0, z_fraction - kIndexBits));
  const W series = Horner<W>(tables.log_series, tables.TermPrecision(0), z, is_above);
  const W near = Scale(z * series, sum_fraction - z_fraction - tables.TermPrecision(0), whole_bits + sum_fraction);

  const int base_bits = whole_bits + tables.log_precision;
  const W is_small = Top(x.exponent), octaves = NegatedIf(is_small, x.exponent).Resize(whole_bits);
  const W of_octaves = octaves * value.Constant(tables.log_precision, tables.logarithms.back());
  const W base = NegatedIf(is_small, of_octaves) + Entry<W>(tables.logarithms, index, base_bits);
  const W sum = Scale(base, sum_fraction - tables.log_precision, near.Width()) + NegatedIf(~is_above, near);

  Unpacked<W> result = FromFixed(is_small | x.zero, NegatedIf(is_small, sum).Slice(0, sum.Width() - 1), sum_fraction);
  result.nan = x.nan | (x.negative & ~x.zero);
  result.infinite = x.zero | x.infinite;
  result.zero = result.zero & ~result.infinite;
  return Pack(type, result);
}

template Word Exp(Type, Word);
template Word Log(Type, Word);
template Signal Exp(Type, Signal);
template Signal Log(Type, Signal);

}  // namespace edgemill::ir::words
