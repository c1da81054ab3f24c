#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "sim/board/model/protocol.h"

namespace edgemill::sim {

// Watches the nets of a simulated design's top module, as a logic analyser does.
class Analyser {
 public:
  struct Net {
    uint32_t number = 0;
    uint32_t words = 0;
  };
  // It is given the nets' words, end to end. If it throws a DeviceFault, the board ends with that.
  using Listener = std::function<void(uint64_t cycle, const uint32_t* words)>;

  virtual ~Analyser() = default;

  // Nothing, unless BuildOptions::tapped had it and it takes as many words as that width.
  virtual std::optional<Net> FindNet(const std::string& name, int width) = 0;
  // Within a cycle, listeners are called in the order in which they were added. They lag behind the board, but have
  // caught up whenever a call of the device's returns.
  virtual void AddTap(model::Trigger trigger, std::span<const Net> nets, Listener listener) = 0;
};

}  // namespace edgemill::sim
