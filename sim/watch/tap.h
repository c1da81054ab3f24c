#pragma once

#include <vector>

#include "edgemill/ir/type.h"
#include "sim/board/analyser.h"

namespace edgemill::sim {

// Where a net lies among a sample's words.
struct Probe {
  uint32_t first = 0;
  uint32_t words = 0;

  bool IsHigh(const uint32_t* sample) const { return sample[first] != 0; }
  std::span<const uint32_t> Words(const uint32_t* sample) const { return {sample + first, words}; }
  // At most 64.
  ir::Bits Bits(const uint32_t* sample, int low, int bits) const {
    const uint32_t* word = sample + first + low / 32;
    ir::Bits value = *word >> low % 32;
    for (int known = 32 - low % 32; known < bits; known += 32) value |= ir::Bits{*++word} << known;
    return value & ir::Mask(bits);
  }
  ir::Bits Value(const uint32_t* sample) const { return Bits(sample, 0, words > 1 ? 64 : 32); }
};

// Nets that are sampled together. The first is the trigger's.
class Tap {
 public:
  explicit Tap(Analyser& analyser) : analyser_(analyser) {}

  Probe Add(const std::string& net, int width = 1) {
    const std::optional<Analyser::Net> found = analyser_.FindNet(net, width);
    is_whole_ &= found.has_value();
    words_ += nets_.emplace_back(found.value_or(Analyser::Net())).words;
    return {words_ - nets_.back().words, nets_.back().words};
  }
  uint32_t Words() const { return words_; }

  // False if a net is missing, as it may be from an edited top module.
  bool Listen(model::Trigger trigger, Analyser::Listener listener) const {
    if (is_whole_) analyser_.AddTap(trigger, nets_, std::move(listener));
    return is_whole_;
  }

 private:
  Analyser& analyser_;
  std::vector<Analyser::Net> nets_;
  uint32_t words_ = 0;
  bool is_whole_ = true;
};

}  // namespace edgemill::sim
