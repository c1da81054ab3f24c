#pragma once

#include <vector>

#include "host/layout/image.h"

namespace edgemill::sim::cycles {

// A run's image as the design sees it: a value in each register, and each buffer at an address.
class Buffers {
 public:
  using Role = ir::Argument::Role;

  Buffers(const ir::Dataflow& design, host::Image& image);

  // Parallel to the design's arguments.
  const std::vector<ir::Bits>& Registers() const { return registers_; }
  ir::Bits Register(const ir::Argument& wanted) const;
  uint32_t Size(Role role, uint32_t index = 0, uint32_t engine = 0) const {
    return static_cast<uint32_t>(Register({role, index, 0, engine}));
  }
  uint64_t Address(Role role, uint32_t index, uint32_t engine) const { return Register({role, index, 0, engine}); }
  host::Beats& At(uint64_t address) const;
  // From the start of its master's memory.
  static uint64_t OffsetOf(uint64_t address) { return address & ir::Mask(kOffsetBits); }

 private:
  // Above these bits, an address has its argument's number.
  static constexpr int kOffsetBits = 40;

  const std::vector<ir::Argument>& arguments_;
  host::Image& image_;
  std::vector<ir::Bits> registers_;
};

}  // namespace edgemill::sim::cycles
