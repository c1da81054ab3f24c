#include "target/dram_timing.h"

#include <algorithm>

namespace edgemill::target {

DramTiming::DramTiming(const MemoryModel& memory)
    : memory_(memory), banks_(memory_.banks), next_refresh_ns_(memory_.refresh_interval_ns) {}

double DramTiming::Schedule(double now_ns, uint64_t address, uint32_t bytes, bool is_write) {
  if (is_write != writing_) bus_free_ns_ += memory_.turnaround_ns;
  writing_ = is_write;
  for (const uint64_t end = address + bytes; address < end;) {
    const uint64_t row = address / memory_.row_bytes;
    const uint64_t part_end = std::min(end, (row + 1) * memory_.row_bytes);
    UseRow(now_ns, row, part_end - address);
    address = part_end;
  }
  const double end_ns = bus_free_ns_;
  bus_free_ns_ += std::max(0.0, memory_.least_burst_ns - bytes / memory_.bandwidth_gb_s);
  return end_ns;
}

void DramTiming::UseRow(double now_ns, uint64_t row, uint64_t bytes) {
  while (std::max(now_ns, bus_free_ns_) >= next_refresh_ns_) Refresh();
  Bank& bank = banks_[row % banks_.size()];
  double start_ns = std::max(now_ns, bus_free_ns_);
  if (bank.open_row != row) {
    const double activation_ns =
        std::max(now_ns + (bank.open_row == kNoRow ? 0 : memory_.precharge_ns), bank.next_activation_ns);
    bank = {row, activation_ns + memory_.row_cycle_ns};
    start_ns = std::max(start_ns, activation_ns + memory_.activate_ns);
  }
  bus_free_ns_ = start_ns + static_cast<double>(bytes) / memory_.bandwidth_gb_s;
  bank.next_activation_ns = std::max(bank.next_activation_ns, bus_free_ns_);
}

void DramTiming::Refresh() {
  bus_free_ns_ = std::max(bus_free_ns_, next_refresh_ns_) + memory_.refresh_ns;
  next_refresh_ns_ += memory_.refresh_interval_ns;
  std::ranges::fill(banks_, Bank{kNoRow, bus_free_ns_});
}

}  // namespace edgemill::target
