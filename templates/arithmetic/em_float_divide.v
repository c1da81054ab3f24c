// Binary32 division, to nearest even, with subnormals. Every NaN comes out positive, quiet and without payload.
// Phases: four of em_float_unpack, 27 of em_divide, test the remainder, three of em_float_pack. See em_cut.
module em_float_divide #(
  parameter [33:0] CUTS = 0  // Bit n puts a register after phase n, counting from 0.
) (
  input  wire        clk_i,
  input  wire        enable_i,  // While low, every register holds.

  input  wire [31:0] a_i,       // The dividend.
  input  wire [31:0] b_i,       // The divisor.

  output wire [31:0] result_o   // The quotient, one enabled edge later for each bit set in CUTS.
);
  wire [3:0]  a_flags, b_flags;
  wire [9:0]  a_exponent, b_exponent;
  wire [23:0] a, b;
  em_float_unpack #(.CUTS(CUTS[3:0])) u_a (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(a_i), .flags_o(a_flags), .exponent_o(a_exponent), .significand_o(a));
  em_float_unpack #(.CUTS(CUTS[3:0])) u_b (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(b_i), .flags_o(b_flags), .exponent_o(b_exponent), .significand_o(b));

  // Dividing by zero is multiplying by infinity, and the reverse.
  wire [2:0] either = a_flags[2:0] | {b_flags[2], b_flags[0], b_flags[1]};
  wire [3:0] flags  = {a_flags[3] ^ b_flags[3], either[2] | &either[1:0], either[1:0]};

  wire [25:0] quotient_30;
  wire [23:0] remainder_30;
  em_divide #(.WIDTH(24), .STEPS(26), .CUTS(CUTS[29:4])) u_divide (
    .clk_i(clk_i), .enable_i(enable_i), .high_i({1'b0, a[23:1]}), .a_i({a[0], 25'd0}), .b_i(b),
    .quotient_o(quotient_30), .remainder_o(remainder_30));

  wire [25:0] quotient_31;
  wire [23:0] remainder_31;
  em_cut #(.WIDTH(50), .CUTS(CUTS[30])) u_quotient_31 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({quotient_30, remainder_30}), .data_o({quotient_31, remainder_31}));
  wire inexact = |remainder_31;

  wire [26:0] quotient_32;
  wire [9:0]  exponent_32;
  wire [3:0]  flags_32;
  em_cut #(.WIDTH(27), .CUTS(CUTS[31])) u_quotient_32 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({quotient_31, inexact}), .data_o(quotient_32));
  em_cut #(.WIDTH(14), .COUNT(28), .CUTS(CUTS[31:4])) u_exponent_32 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({flags, a_exponent - b_exponent}), .data_o({flags_32, exponent_32}));
  em_float_pack #(.WIDTH(27), .BIAS(10'd127), .CUTS(CUTS[33:32])) u_pack (
    .clk_i(clk_i), .enable_i(enable_i), .flags_i(flags_32), .exponent_i(exponent_32), .significand_i(quotient_32),
    .result_o(result_o));
endmodule
