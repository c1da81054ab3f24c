// The ports of the Verilated models that some C++ files are compiled against, so that clang-tidy can read those files.
// The harness's arrays are as long as the structs of sim/board/model/design.h, which the adapter asserts. It
// stands for a part too.
module harness (
  input clk_i,
  input engine_clk_i,
  input load_i,
  input [31:0] control_i[10],
  output [31:0] control_o[9],
  input [31:0] memory_i[48],
  output [31:0] memory_o[68],
  input [31:0] parts_i[4],
  output [31:0] parts_o[4],
  input [31:0] pins_i[4],
  output [31:0] pins_o[4]
);
endmodule

module bench (input clk, input enable, input [63:0] inputs[4], output [63:0] outputs[4]);
endmodule
