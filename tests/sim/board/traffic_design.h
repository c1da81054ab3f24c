#pragma once

#include <cstdint>

#include "host/runtime/device.h"
#include "rtlgen/netlist/sources.h"
#include "target/target.h"

namespace edgemill::test {

inline constexpr uint32_t kTrafficChannels = 2;
// The design never answers a read of this register.
inline constexpr uint32_t kDeafRegister = 0x7FFC;
// The result words after the generators' own each hold their index.
inline constexpr uint32_t kTrafficResultWords = 50;

enum class Quirk : uint32_t {
  kNone,
  kNarrow,
  kWrapping,
  kEarlyLast,
  kNoLast,
  kWithdrawRead,
  kChangeRead,
  kWithdrawWrite,
  kChangeData,
  kSlowReady,
};

// The argument words of one em_traffic. Every word of the n-th beat written holds n.
struct Job {
  uint64_t read_start = 0;
  uint64_t write_start = 0;
  uint32_t reads = 0;
  uint32_t writes = 0;
  uint32_t beats = 1;
  uint32_t stride = 4096;
  uint32_t strobes = UINT32_MAX;
  Quirk quirk = Quirk::kNone;
};

// The control port, and an em_traffic on each memory port.
rtlgen::Sources TrafficDesign(uint32_t channels = kTrafficChannels, target::Beat beat = {});

void LoadJob(host::Device& device, const Job& job, uint32_t channel);

}  // namespace edgemill::test
