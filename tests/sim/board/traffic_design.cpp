#include "tests/sim/board/traffic_design.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <vector>

#include "rtlgen/netlist/template_library.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

struct Port {
  std::string name;
  bool is_output;
  int bits = 1;
};

const std::vector<Port> kControlPorts = {
    {"awvalid", false},   {"awready", true},   {"awaddr", false, 16}, {"wvalid", false}, {"wready", true},
    {"wdata", false, 32}, {"wstrb", false, 4}, {"bvalid", true},      {"bready", false}, {"bresp", true, 2},
    {"arvalid", false},   {"arready", true},   {"araddr", false, 16}, {"rvalid", true},  {"rready", false},
    {"rdata", true, 32},  {"rresp", true, 2}};

std::vector<Port> MemoryPorts(target::Beat beat) {
  return {{"awvalid", true},
          {"awready", false},
          {"awaddr", true, 64},
          {"awlen", true, 8},
          {"awsize", true, 3},
          {"awburst", true, 2},
          {"wvalid", true},
          {"wready", false},
          {"wdata", true, beat.bits},
          {"wstrb", true, beat.Bytes()},
          {"wlast", true},
          {"bvalid", false},
          {"bready", true},
          {"bresp", false, 2},
          {"arvalid", true},
          {"arready", false},
          {"araddr", true, 64},
          {"arlen", true, 8},
          {"arsize", true, 3},
          {"arburst", true, 2},
          {"rvalid", false},
          {"rready", true},
          {"rdata", false, beat.bits},
          {"rresp", false, 2},
          {"rlast", false}};
}

constexpr const char* kTop = R"(module traffic_top (input ap_clk, input ap_rst_n, output interrupt{ports});
  wire start;
  wire [{channels}-1:0] idle;
  wire [320*{channels}-1:0] jobs;
  wire [32*{words}-1:0] results;
  reg running_q;
  always @(posedge ap_clk) running_q <= ap_rst_n && (start || (running_q && !(&idle)));
  for (genvar word = 6*{channels}; word < {words}; word = word + 1) assign results[32*word+:32] = word;
  em_control_port #(.ARGUMENT_WORDS(10*{channels}), .RESULT_WORDS({words})) control (.clk_i(ap_clk), .reset_i(!ap_rst_n),
    .interrupt_o(interrupt), .start_o(start), .done_i(running_q && &idle), .arguments_o(jobs), .results_i(results){control});
{generators}endmodule
)";

}  // namespace

rtlgen::Sources TrafficDesign(uint32_t channels, target::Beat beat) {
  std::string ports;
  const auto declare = [&](const std::string& prefix, const Port& port) {
    ports += fmt::format(",\n  {} [{}:0] {}{}", port.is_output ? "output" : "input", port.bits - 1, prefix, port.name);
    return prefix + port.name;
  };
  std::string control;
  for (const Port& port : kControlPorts) {
    std::string net = declare("s_axi_control_", port);
    if (port.name == "arvalid") net += fmt::format(" && s_axi_control_araddr != {}", kDeafRegister);
    control += fmt::format(",\n    .s_axi_{}_{}({})", port.name, port.is_output ? 'o' : 'i', net);
  }
  std::string generators;
  for (uint32_t channel = 0; channel < channels; ++channel) {
    generators += fmt::format(
        "  em_traffic #({1}) traffic{0} (.clk_i(ap_clk), .reset_i(!ap_rst_n), .start_i(start), .done_o(idle[{0}]),\n"
        "    .job_i(jobs[320*{0}+:320]), .results_o(results[192*{0}+:192])",
        channel, beat.bits);
    for (const Port& port : MemoryPorts(beat)) {
      generators += fmt::format(",\n    .{}({})", port.name, declare(fmt::format("m_axi_gmem{}_", channel), port));
    }
    generators += ");\n";
  }
  const std::string top =
      fmt::format(kTop, fmt::arg("ports", ports), fmt::arg("words", kTrafficResultWords),
                  fmt::arg("channels", channels), fmt::arg("control", control), fmt::arg("generators", generators));
  rtlgen::Sources sources{
      "traffic_top",
      {{"rtl/traffic_top.v", top}, {"rtl/em_traffic.v", ReadFile(SourceRoot() / "tests/sim/board/em_traffic.v")}}};
  rtlgen::AddTemplates(sources);
  return sources;
}

void LoadJob(host::Device& device, const Job& job, uint32_t channel) {
  uint32_t offset = 0x10 + channel * uint32_t{sizeof(Job)};
  for (const uint32_t word : std::bit_cast<std::array<uint32_t, sizeof(Job) / 4>>(job)) {
    device.WriteRegister(offset, word);
    offset += 4;
  }
}

}  // namespace edgemill::test
