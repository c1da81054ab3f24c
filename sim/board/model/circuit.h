#pragma once

#include <vector>

#include "sim/board/model/design.h"

namespace edgemill::sim::model {

// The root and its parts as one design. At a clock's edge each acts on the inputs that it had before, and then values
// pass between them until none changes.
class Circuit {
 public:
  Circuit(uint64_t seed, bool has_two_clocks);

  const Pins& DesignPins() const { return root_.pins; }

  // The design sees the board's pins just after a rising edge of the ports' clock, as if from registers. With one
  // clock, that is the engine's.
  void SetEngineClock(bool level);
  // No part has this clock, and none reads what it drives but through a synchroniser.
  void SetPortClock(bool level);

 private:
  struct Part : Model {
    const uint32_t* from_root;
    uint32_t* to_root;

    // Each says whether anything changed.
    bool TakeInputs() const;
    bool GiveOutputs() const;
  };

  void Settle(bool root_has_news);

  Root root_;
  uint8_t* engine_clock_;
  std::vector<Part> parts_;
};

}  // namespace edgemill::sim::model
