#include "sim/board/harness.h"

#include <fmt/core.h>

#include <cstddef>
#include <span>

#include "sim/board/model/design.h"

namespace edgemill::sim {
namespace {

using model::ControlInputs;
using model::ControlOutputs;
using model::MemoryInputs;
using model::MemoryOutputs;

struct Signal {
  const char* name;
  size_t bits;
  size_t offset;
};

constexpr Signal kControlInputs[] = {
    {"ap_rst_n", 1, offsetof(ControlInputs, reset_n)},
    {"s_axi_control_awvalid", 1, offsetof(ControlInputs, awvalid)},
    {"s_axi_control_awaddr", 16, offsetof(ControlInputs, awaddr)},
    {"s_axi_control_wvalid", 1, offsetof(ControlInputs, wvalid)},
    {"s_axi_control_wdata", 32, offsetof(ControlInputs, wdata)},
    {"s_axi_control_wstrb", 4, offsetof(ControlInputs, wstrb)},
    {"s_axi_control_bready", 1, offsetof(ControlInputs, bready)},
    {"s_axi_control_arvalid", 1, offsetof(ControlInputs, arvalid)},
    {"s_axi_control_araddr", 16, offsetof(ControlInputs, araddr)},
    {"s_axi_control_rready", 1, offsetof(ControlInputs, rready)},
};

constexpr Signal kControlOutputs[] = {
    {"interrupt", 1, offsetof(ControlOutputs, interrupt)},
    {"s_axi_control_awready", 1, offsetof(ControlOutputs, awready)},
    {"s_axi_control_wready", 1, offsetof(ControlOutputs, wready)},
    {"s_axi_control_bvalid", 1, offsetof(ControlOutputs, bvalid)},
    {"s_axi_control_bresp", 2, offsetof(ControlOutputs, bresp)},
    {"s_axi_control_arready", 1, offsetof(ControlOutputs, arready)},
    {"s_axi_control_rvalid", 1, offsetof(ControlOutputs, rvalid)},
    {"s_axi_control_rdata", 32, offsetof(ControlOutputs, rdata)},
    {"s_axi_control_rresp", 2, offsetof(ControlOutputs, rresp)},
};

constexpr Signal kMemoryInputs[] = {
    {"awready", 1, offsetof(MemoryInputs, awready)}, {"wready", 1, offsetof(MemoryInputs, wready)},
    {"bvalid", 1, offsetof(MemoryInputs, bvalid)},   {"bresp", 2, offsetof(MemoryInputs, bresp)},
    {"arready", 1, offsetof(MemoryInputs, arready)}, {"rvalid", 1, offsetof(MemoryInputs, rvalid)},
    {"rdata", 512, offsetof(MemoryInputs, rdata)},   {"rresp", 2, offsetof(MemoryInputs, rresp)},
    {"rlast", 1, offsetof(MemoryInputs, rlast)},
};

constexpr Signal kMemoryOutputs[] = {
    {"awvalid", 1, offsetof(MemoryOutputs, aw.valid)}, {"awaddr", 64, offsetof(MemoryOutputs, aw.addr)},
    {"awlen", 8, offsetof(MemoryOutputs, aw.len)},     {"awsize", 3, offsetof(MemoryOutputs, aw.size)},
    {"awburst", 2, offsetof(MemoryOutputs, aw.burst)}, {"arvalid", 1, offsetof(MemoryOutputs, ar.valid)},
    {"araddr", 64, offsetof(MemoryOutputs, ar.addr)},  {"arlen", 8, offsetof(MemoryOutputs, ar.len)},
    {"arsize", 3, offsetof(MemoryOutputs, ar.size)},   {"arburst", 2, offsetof(MemoryOutputs, ar.burst)},
    {"wvalid", 1, offsetof(MemoryOutputs, w.valid)},   {"wdata", 512, offsetof(MemoryOutputs, w.data)},
    {"wstrb", 64, offsetof(MemoryOutputs, w.strb)},    {"wlast", 1, offsetof(MemoryOutputs, w.last)},
    {"bready", 1, offsetof(MemoryOutputs, bready)},    {"rready", 1, offsetof(MemoryOutputs, rready)},
};

constexpr size_t kWordBytes = 4;

struct Body {
  std::string statements;
  std::string connections;

  void AddInputs(std::span<const Signal> signals, std::string_view prefix, std::string_view array, size_t base) {
    for (const Signal& signal : signals) {
      const std::string name = Declare("reg", prefix, signal);
      const size_t first = (base + signal.offset) / kWordBytes;
      std::string words = fmt::format("{}[{}][{}:0]", array, first, std::min<size_t>(signal.bits, 32) - 1);
      for (size_t word = 1; word < signal.bits / 32; ++word)
        words = fmt::format("{}[{}], {}", array, first + word, words);
      statements += fmt::format("  always @(posedge clk_i) {} <= {{{}}};\n", name, words);
    }
  }

  void AddOutputs(std::span<const Signal> signals, std::string_view prefix, std::string_view array, size_t base) {
    for (const Signal& signal : signals) {
      const std::string name = Declare("wire", prefix, signal);
      for (size_t low = 0; low < signal.bits; low += 32) {
        statements +=
            fmt::format("  assign {}[{}] = 32'({}[{}:{}]);\n", array, (base + signal.offset) / kWordBytes + low / 32,
                        name, std::min(signal.bits, low + 32) - 1, low);
      }
    }
  }

  std::string Declare(std::string_view kind, std::string_view prefix, const Signal& signal) {
    std::string name = fmt::format("{}{}", prefix, signal.name);
    statements += fmt::format("  {} [{}:0] {};\n", kind, signal.bits - 1, name);
    connections += fmt::format(",\n    .{0}({0})", name);
    return name;
  }
};

}  // namespace

std::string HarnessVerilog(std::string_view top, uint32_t channels) {
  Body body;
  body.AddInputs(kControlInputs, "", "control_i", 0);
  body.AddOutputs(kControlOutputs, "", "control_o", 0);
  for (uint32_t channel = 0; channel < channels; ++channel) {
    const std::string prefix = fmt::format("m_axi_gmem{}_", channel);
    body.AddInputs(kMemoryInputs, prefix, "memory_i", channel * sizeof(MemoryInputs));
    body.AddOutputs(kMemoryOutputs, prefix, "memory_o", channel * sizeof(MemoryOutputs));
  }
  return fmt::format(R"(module {} (
  input clk_i,
  input [31:0] control_i[{}],
  output [31:0] control_o[{}],
  input [31:0] memory_i[{}],
  output [31:0] memory_o[{}]
);
{}  {} accelerator (
    .ap_clk(clk_i){});
endmodule
)",
                     kHarnessModule, sizeof(ControlInputs) / kWordBytes, sizeof(ControlOutputs) / kWordBytes,
                     channels * sizeof(MemoryInputs) / kWordBytes, channels * sizeof(MemoryOutputs) / kWordBytes,
                     body.statements, top, body.connections);
}

}  // namespace edgemill::sim
