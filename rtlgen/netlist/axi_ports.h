#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace edgemill::rtlgen {

struct AxiSignal {
  std::string_view name;
  int width = 1;
  bool from_master = true;
};

// clang-format off
inline constexpr auto kAxiRead = std::to_array<AxiSignal>({
    {"arvalid"}, {"arready", 1, false}, {"araddr", 64}, {"arlen", 8}, {"arsize", 3}, {"arburst", 2},
    {"rvalid", 1, false}, {"rready"}, {"rdata", 512, false}, {"rresp", 2, false}, {"rlast", 1, false}});

inline constexpr auto kAxiWrite = std::to_array<AxiSignal>({
    {"awvalid"}, {"awready", 1, false}, {"awaddr", 64}, {"awlen", 8}, {"awsize", 3}, {"awburst", 2},
    {"wvalid"}, {"wready", 1, false}, {"wdata", 512}, {"wstrb", 64}, {"wlast"},
    {"bvalid", 1, false}, {"bready"}, {"bresp", 2, false}});

inline constexpr auto kAxiLite = std::to_array<AxiSignal>({
    {"awvalid"}, {"awready", 1, false}, {"awaddr", 16}, {"wvalid"}, {"wready", 1, false}, {"wdata", 32}, {"wstrb", 4},
    {"bvalid", 1, false}, {"bready"}, {"bresp", 2, false}, {"arvalid"}, {"arready", 1, false}, {"araddr", 16},
    {"rvalid", 1, false}, {"rready"}, {"rdata", 32, false}, {"rresp", 2, false}});
// clang-format on

inline constexpr const char* kControlPort = "s_axi_control";

inline std::string MemoryPort(uint32_t channel) { return "m_axi_gmem" + std::to_string(channel); }

}  // namespace edgemill::rtlgen
