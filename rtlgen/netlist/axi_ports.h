#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "target/target.h"

namespace edgemill::rtlgen {

struct AxiSignal {
  std::string_view name;
  int width = 1;
  bool from_master = true;
  std::optional<uint64_t> always;  // What every design drives it with.
};

inline constexpr uint64_t kIncrementing = 1;
inline uint64_t AxiSize(target::Beat beat) { return std::countr_zero<unsigned>(beat.Bytes()); }

// The structs of sim/board/model/design.h hold the signals in the order of these lists.
// clang-format off
inline std::vector<AxiSignal> AxiRead(target::Beat beat) {
  return {{"arvalid"}, {"arready", 1, false}, {"araddr", 64}, {"arlen", 8},
          {"arsize", 3, true, AxiSize(beat)}, {"arburst", 2, true, kIncrementing},
          {"rvalid", 1, false}, {"rready"}, {"rdata", beat.bits, false}, {"rresp", 2, false}, {"rlast", 1, false}};
}

inline std::vector<AxiSignal> AxiWrite(target::Beat beat) {
  return {{"awvalid"}, {"awready", 1, false}, {"awaddr", 64}, {"awlen", 8},
          {"awsize", 3, true, AxiSize(beat)}, {"awburst", 2, true, kIncrementing},
          {"wvalid"}, {"wready", 1, false}, {"wdata", beat.bits}, {"wstrb", beat.Bytes(), true, UINT64_MAX}, {"wlast"},
          {"bvalid", 1, false}, {"bready"}, {"bresp", 2, false}};
}

inline std::vector<AxiSignal> AxiLite() {
  return {{"awvalid"}, {"awready", 1, false}, {"awaddr", 16}, {"wvalid"}, {"wready", 1, false}, {"wdata", 32},
          {"wstrb", 4}, {"bvalid", 1, false}, {"bready"}, {"bresp", 2, false}, {"arvalid"}, {"arready", 1, false},
          {"araddr", 16}, {"rvalid", 1, false}, {"rready"}, {"rdata", 32, false}, {"rresp", 2, false}};
}
// clang-format on

// Vitis fixes these names. With one clock, the engine runs on the ports'.
inline constexpr const char* kPortClock = "ap_clk";
inline constexpr const char* kEngineClock = "ap_clk_2";
inline constexpr const char* kControlPort = "s_axi_control";

inline std::string MemoryPort(uint32_t master) { return "m_axi_gmem" + std::to_string(master); }

}  // namespace edgemill::rtlgen
