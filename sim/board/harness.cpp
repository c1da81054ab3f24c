#include "sim/board/harness.h"

#include <fmt/core.h>

#include <algorithm>

#include "rtlgen/netlist/axi_ports.h"
#include "sim/board/model/design.h"

namespace edgemill::sim {
namespace {

using rtlgen::AxiSignal;

// A port of the harness, in which each signal takes the next whole words.
struct WordArray {
  std::string name;
  int words = 0;

  std::string NextWord() { return fmt::format("{}[{}]", name, words++); }
};

struct Body {
  std::string statements;
  std::string connections;

  void AddInput(const std::string& name, int width, WordArray& array) {
    Declare("reg", name, width);
    std::string words = fmt::format("{}[{}:0]", array.NextWord(), std::min(width, 32) - 1);
    for (int low = 32; low < width; low += 32) words = fmt::format("{}, {}", array.NextWord(), words);
    statements += fmt::format("  always @(posedge clk_i) {} <= {{{}}};\n", name, words);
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

std::string HarnessVerilog(std::string_view top, uint32_t channels, bool has_port_clock) {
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
  return fmt::format(R"(module {} (
  input clk_i,
  input engine_clk_i,
  input [31:0] control_i[{}],
  output [31:0] control_o[{}],
  input [31:0] memory_i[{}],
  output [31:0] memory_o[{}]
);
{}  {} accelerator (
    .ap_clk(clk_i){});
endmodule
)",
                     kHarnessModule, control_in.words, control_out.words, memory_in.words, memory_out.words,
                     body.statements, top, body.connections);
}

}  // namespace edgemill::sim
