#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

namespace edgemill {

// `count` of the items, or all of them, in a random order that depends on the seed alone.
template <typename T>
std::vector<T> SeededSample(std::vector<T> items, size_t count, uint64_t seed) {
  // The standard fixes this engine's numbers, but not those of its distributions or of std::shuffle.
  std::mt19937_64 random(seed);
  const size_t chosen = std::min(count, items.size());
  for (size_t i = 0; i < chosen; ++i) std::swap(items[i], items[i + random() % (items.size() - i)]);
  items.resize(chosen);
  return items;
}

}  // namespace edgemill
