#pragma once

#include <span>
#include <vector>

#include "sim/board/model/design.h"
#include "sim/board/model/protocol.h"

namespace edgemill::sim::model {

// The board's logic analyser. It records samples as protocol.h lays them out, and knows nothing of what they mean.
class Taps {
 public:
  // The net's number from 1, or 0 if the design has no such net of that many words.
  uint32_t Find(const char* name, uint32_t words);
  void Add(Trigger trigger, std::span<const uint32_t> nets);

  // Just before the engine's rising edge that ends this cycle.
  void Sample(uint64_t cycle);

  std::vector<uint32_t>& Samples() { return samples_; }

 private:
  struct Tap {
    Trigger trigger;
    std::vector<Net> nets;
    std::vector<uint32_t> sample;  // Its number, and then its nets as they were when they were last read.
    bool was_waiting = false;
  };

  static bool Fires(Tap& tap);

  std::vector<Net> nets_;
  std::vector<Tap> taps_;
  Net rest_;
  bool rests_ = true;
  std::vector<uint32_t> samples_;
};

}  // namespace edgemill::sim::model
