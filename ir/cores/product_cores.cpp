#include "ir/cores/product_cores.h"

#include <algorithm>

namespace edgemill::ir {
namespace {

// The unsigned operands of a DSP48E2.
constexpr int kLongLimb = 26;
constexpr int kShortLimb = 17;

// value * 2^shift.
struct Term {
  CoreId value;
  int shift;
};

// The lowest bits of each pair of limbs whose product reaches the result.
std::vector<std::pair<int, int>> LimbPairs(int long_bits, int short_bits, int width) {
  std::vector<std::pair<int, int>> pairs;
  for (int i = 0; i < long_bits; i += kLongLimb) {
    for (int j = 0; j < short_bits && i + j < width; j += kShortLimb) pairs.emplace_back(i, j);
  }
  return pairs;
}

CoreId LimbProduct(CoreBuilder& cores, CoreId a, CoreId b, int most_bits) {
  const int width = std::min(cores.Width(a) + cores.Width(b), std::max(most_bits, kNarrowestProduct));
  for (const auto& [factor, other] : {std::pair{a, b}, std::pair{b, a}}) {
    if (cores.Width(factor) == 1) return cores.Select(factor, other, cores.ConstantLike(other, 0));
    if (const auto power = cores.Log2Of(factor)) return cores.Resize(cores.Scale(other, *power), width);
  }
  return cores.Make(CoreKind::kMultiply, width, {a, b});
}

// The bits of `low` that lie under `high` bypass the adder.
Term Sum(CoreBuilder& cores, Term low, Term high, int width) {
  const int gap = high.shift - low.shift;
  const CoreId overlap = cores.Scale(low.value, -gap);
  const int bits = std::min(std::max(cores.Width(overlap), cores.Width(high.value)) + 1, width - high.shift);
  const CoreId addend = cores.Resize(overlap, bits);
  const CoreId sum = cores.Binary(CoreKind::kAdd, addend, cores.Resize(high.value, bits));
  return {gap == 0 ? sum : cores.Concat(sum, cores.Resize(low.value, gap)), low.shift};
}

}  // namespace

CoreId Product(CoreBuilder& cores, CoreId a, CoreId b, int width) {
  if (const auto power = cores.Log2Of(a)) return cores.Resize(cores.Scale(b, *power), width);
  if (const auto power = cores.Log2Of(b)) return cores.Resize(cores.Scale(a, *power), width);
  const auto pairs = [&](CoreId x, CoreId y) {
    return LimbPairs(cores.SignificantBits(x), cores.SignificantBits(y), width);
  };
  if (pairs(b, a).size() < pairs(a, b).size()) std::swap(a, b);

  std::vector<Term> terms;
  for (const auto& [i, j] : pairs(a, b)) {
    const int room = width - i - j;
    const CoreId long_limb = cores.Trim(cores.Slice(a, i, std::min({kLongLimb, cores.Width(a) - i, room})));
    const CoreId short_limb = cores.Trim(cores.Slice(b, j, std::min({kShortLimb, cores.Width(b) - j, room})));
    const CoreId product = LimbProduct(cores, long_limb, short_limb, room);
    if (cores.SignificantBits(product) > 0) terms.push_back({product, i + j});
  }
  if (terms.empty()) return cores.Constant(width, 0);
  std::ranges::stable_sort(terms, {}, &Term::shift);
  while (terms.size() > 1) {
    std::vector<Term> sums;
    for (size_t i = 0; i < terms.size(); i += 2) {
      sums.push_back(i + 1 < terms.size() ? Sum(cores, terms[i], terms[i + 1], width) : terms[i]);
    }
    terms = std::move(sums);
  }
  return cores.Resize(cores.Scale(terms[0].value, terms[0].shift), width);
}

// Read as unsigned, a negative operand is too large by 2^N, so the product is too large by the other operand times 2^N.
CoreId SignedProduct(CoreBuilder& cores, CoreId a, CoreId b, int width) {
  const int low_bits = cores.Width(a);
  const int high_bits = width - low_bits;
  const CoreId product = Product(cores, a, b, width);
  if (high_bits <= 0) return product;
  const auto excess = [&](CoreId factor, CoreId other) {
    const CoreId sign = cores.TopBit(factor);
    const CoreId part = cores.Slice(other, 0, high_bits);
    return cores.Call("excess", cores.Select(sign, part, cores.Constant(high_bits, 0)));
  };
  const CoreId a_excess = excess(a, b);
  const CoreId correction = cores.Call("correction", cores.Binary(CoreKind::kAdd, a_excess, excess(b, a)));
  const CoreId high = cores.Binary(CoreKind::kSubtract, cores.Slice(product, low_bits, high_bits), correction);
  return cores.Concat(high, cores.Slice(product, 0, low_bits));
}

}  // namespace edgemill::ir
