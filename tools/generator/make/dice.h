#pragma once

#include <random>

#include "tools/generator/config.h"

namespace edgemill::generator {

// Avoids the standard distributions, whose results differ between libraries.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  Bits Word() { return engine_(); }
  uint32_t Below(size_t bound) { return static_cast<uint32_t>(Word() % bound); }
  uint32_t Between(uint32_t low, uint32_t high) { return low + Below(high - low + 1); }
  bool Percent(uint32_t chance) { return Below(100) < chance; }

  template <typename Choice>
  Choice Pick(const std::vector<Choice>& choices) {
    return choices[Below(choices.size())];
  }

  template <typename Choice>
  Choice Draw(const Weighted<Choice>& choices) {
    size_t total = 0;
    for (const auto& [choice, weight] : choices) total += weight;
    auto chosen = choices.begin();
    for (size_t roll = Below(total); roll >= chosen->second; ++chosen) roll -= chosen->second;
    return chosen->first;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace edgemill::generator
