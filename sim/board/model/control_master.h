#pragma once

#include <cstdint>

#include "sim/board/model/design.h"

namespace edgemill::sim::model {

// The host's AXI4-Lite manager on the design's control port: one access at a time.
class ControlMaster {
 public:
  explicit ControlMaster(const Pins& pins);

  void BeginWrite(uint32_t offset, uint32_t value);
  void BeginRead(uint32_t offset);
  bool Busy() const { return busy_; }
  // The value read, or the cycle in which the written value was taken.
  uint64_t Result() const { return result_; }

  // At a rising edge: completes the handshakes, then drives the pins for the next cycle. Throws Breach.
  void Tick(uint64_t cycle);

 private:
  void Begin(const ControlInputs& request);
  void Finish(uint32_t response);
  [[noreturn]] void Complain(const char* complaint) const;

  const ControlOutputs& design_;
  ControlInputs& board_;
  ControlInputs request_{};
  bool busy_ = false;
  uint32_t waited_ = 0;
  uint64_t result_ = 0;
};

}  // namespace edgemill::sim::model
