#pragma once

namespace edgemill::target {

struct Resources {
  double lut = 0;
  double ff = 0;
  double bram36 = 0;
  double uram = 0;
  double dsp = 0;

  constexpr Resources& operator+=(const Resources& more) {
    return *this = {lut + more.lut, ff + more.ff, bram36 + more.bram36, uram + more.uram, dsp + more.dsp};
  }
};

constexpr Resources operator+(Resources first, const Resources& second) { return first += second; }
constexpr Resources operator*(double copies, const Resources& one) {
  return {copies * one.lut, copies * one.ff, copies * one.bram36, copies * one.uram, copies * one.dsp};
}

constexpr bool FitsIn(const Resources& used, const Resources& budget) {
  return used.lut <= budget.lut && used.ff <= budget.ff && used.bram36 <= budget.bram36 && used.uram <= budget.uram &&
         used.dsp <= budget.dsp;
}

}  // namespace edgemill::target
