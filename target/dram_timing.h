#pragma once

#include <cstdint>
#include <vector>

#include "target/board.h"

namespace edgemill::target {

// A controller that serves bursts in order of arrival and leaves rows open. Consecutive rows lie in consecutive banks.
class DramTiming {
 public:
  explicit DramTiming(const MemoryModel& memory);

  // Books a burst and returns when its last beat leaves the bus.
  double Schedule(double now_ns, uint64_t address, uint32_t bytes, bool is_write);

 private:
  static constexpr uint64_t kNoRow = UINT64_MAX;

  struct Bank {
    uint64_t open_row = kNoRow;
    double next_activation_ns = 0;
  };

  void UseRow(double now_ns, uint64_t row, uint64_t bytes);
  void Refresh();

  const MemoryModel memory_;
  std::vector<Bank> banks_;
  double bus_free_ns_ = 0;
  double next_refresh_ns_;
  bool writing_ = false;
};

}  // namespace edgemill::target
