#pragma once

#include "sim/cycles/datapath/kernel_runner.h"
#include "sim/cycles/setting.h"

namespace edgemill::sim::cycles {

// The controller's state, moved on by the design's control kernel.
class Controller {
 public:
  explicit Controller(const Setting& setting);

  const ir::ControlFacts::Step& NextStep() const;
  // `totals` are every engine's, as the kernel takes them.
  void Step(const std::vector<ir::Bits>& totals);

  // 0 for a field that the design does not have.
  ir::Bits Field(const ir::StateField& field) const;
  Launch Launched() const;

 private:
  // A lane kernel's held input.
  std::vector<ir::Bits> Held(const std::vector<ir::Node>& leaves) const;

  const Setting& setting_;
  const ir::ControlFacts& facts_ = setting_.facts.control;
  KernelRunner kernel_;
  std::vector<ir::Bits> state_;
};

}  // namespace edgemill::sim::cycles
