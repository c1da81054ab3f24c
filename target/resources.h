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

// What a design may use of a die and still be expected to route.
constexpr Resources Budget(const Resources& die) {
  return {0.7 * die.lut, 0.7 * die.ff, 0.8 * die.bram36, 0.8 * die.uram, 0.8 * die.dsp};
}

}  // namespace edgemill::target
