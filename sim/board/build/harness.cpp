#include "sim/board/build/harness.h"

#include <fmt/core.h>

#include <algorithm>

#include "rtlgen/netlist/axi_ports.h"
#include "sim/board/model/design.h"

namespace edgemill::sim {
namespace {

using rtlgen::AxiSignal;

constexpr std::string_view kLoadEdges = "posedge load_i or negedge load_i";

// A port of the harness, in which each signal takes the next whole words.
struct WordArray {
  std::string name;
  int words = 0;

  std::string Port(std::string_view direction) const {
    return fmt::format(",\n  {} [31:0] {}[{}]", direction, name, std::max(1, words));
  }
  std::string NextWord() { return fmt::format("{}[{}]", name, words++); }
};

struct Body {
  std::string statements;
  std::string connections;

  void AddInput(const std::string& name, int width, WordArray& array, std::string_view edges = "posedge clk_i") {
    Declare("reg", name, width);
    std::string words = fmt::format("{}[{}:0]", array.NextWord(), std::min(width, 32) - 1);
    for (int low = 32; low < width; low += 32) words = fmt::format("{}, {}", array.NextWord(), words);
    statements += fmt::format("  always @({}) {} <= {{{}}};\n", edges, name, words);
  }

  void AddOutput(const std::string& name, int width, WordArray& array) {
    Declare("wire", name, width);
    for (int low = 0; low < width; low += 32) {
      statements +=
          fmt::format("  assign {} = 32'({}[{}:{}]);\n", array.NextWord(), name, std::min(width, low + 32) - 1, low);
    }
  }

  void AddPort(const std::string& port, const std::vector<AxiSignal>& signals, bool board_is_master, WordArray& inputs,
               WordArray& outputs) {
    for (const AxiSignal& signal : signals) {
      const std::string name = fmt::format("{}_{}", port, signal.name);
      if (signal.from_master == board_is_master) {
        AddInput(name, signal.width, inputs);
      } else {
        AddOutput(name, signal.width, outputs);
      }
    }
  }

  void Declare(std::string_view kind, const std::string& name, int width) {
    statements += fmt::format("  {} [{}:0] {};\n", kind, width - 1, name);
    connections += fmt::format(",\n    .{0}({0})", name);
  }
};

}  // namespace

std::string HarnessVerilog(const Parts& design, uint32_t channels, bool has_port_clock) {
  constexpr target::Beat kWidest{8 * model::kWidestBeatBytes};
  WordArray control_in{"control_i"}, control_out{"control_o"}, memory_in{"memory_i"}, memory_out{"memory_o"};
  Body body;
  if (has_port_clock) body.connections = fmt::format(",\n    .{}(engine_clk_i)", rtlgen::kEngineClock);
  body.AddInput("ap_rst_n", 1, control_in);
  body.AddOutput("interrupt", 1, control_out);
  body.AddPort(rtlgen::kControlPort, rtlgen::AxiLite(), true, control_in, control_out);
  for (uint32_t channel = 0; channel < channels; ++channel) {
    body.AddPort(rtlgen::MemoryPort(channel), rtlgen::AxiRead(kWidest), false, memory_in, memory_out);
    body.AddPort(rtlgen::MemoryPort(channel), rtlgen::AxiWrite(kWidest), false, memory_in, memory_out);
  }
  const char* engine_clock = has_port_clock ? "engine_clk_i" : "clk_i";
  WordArray parts_in{"parts_i"}, parts_out{"parts_o"};
  for (const Part& part : design.parts) {
    for (const rtlgen::Port& pin : part.pins) {
      const std::string name = part.instance + "_" + pin.name;
      if (pin.direction == rtlgen::PortDirection::kOutput) {
        body.AddInput(name, pin.width, parts_in, fmt::format("posedge {} or {}", engine_clock, kLoadEdges));
      } else {
        body.AddOutput(name, pin.width, parts_out);
      }
    }
  }
  return fmt::format(R"(/* verilator tracing_off */
module {} (
  input clk_i,
  input engine_clk_i,
  input load_i{}{}{}{}{}{}
);
{}  /* verilator tracing_on */
  reg [63:0] cycle = 0;
  always @(posedge {}) cycle <= cycle + 1;
  {} accelerator (
    .ap_clk(clk_i){});
endmodule
)",
                     kHarnessModule, control_in.Port("input"), control_out.Port("output"), memory_in.Port("input"),
                     memory_out.Port("output"), parts_in.Port("input"), parts_out.Port("output"), body.statements,
                     engine_clock, design.root.top, body.connections);
}

std::string HarnessVerilog(const Part& part) {
  WordArray in{"pins_i"}, out{"pins_o"};
  Body body;
  for (const rtlgen::Port& pin : part.pins) {
    if (pin.direction == rtlgen::PortDirection::kInput) {
      body.AddInput(pin.name, pin.width, in, kLoadEdges);
    } else {
      body.AddOutput(pin.name, pin.width, out);
    }
  }
  return fmt::format(
      "module {} (\n  input clk_i,\n  input load_i{}{}\n);\n{}  {} part (\n    .clk_i(clk_i){});\nendmodule\n",
      kHarnessModule, in.Port("input"), out.Port("output"), body.statements, part.sources.top, body.connections);
}

}  // namespace edgemill::sim
