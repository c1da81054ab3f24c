#pragma once

#include <cstdint>

namespace edgemill::sim::model {

// SplitMix64 (Steele, Lea and Flood, 2014): free to seed, which the standard's good engines are not.
class Random {
 public:
  // Each stream of one seed is a sequence of its own.
  Random(uint64_t seed, uint64_t stream) : state_(seed) { state_ = Next() ^ stream; }

  uint64_t Next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  bool Chance(double probability) {
    return probability > 0 && static_cast<double>(Next() >> 11) * 0x1p-53 < probability;
  }

 private:
  uint64_t state_;
};

}  // namespace edgemill::sim::model
