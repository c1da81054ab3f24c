// Binary64 to binary32, to nearest even, with subnormals. Every NaN comes out positive, quiet and without payload.
// Phases: three of em_float_pack. See em_cut.
module em_float_narrow #(
  parameter [1:0] CUTS = 0  // Bit n puts a register after phase n, counting from 0.
) (
  input  wire        clk_i,
  input  wire        enable_i,  // While low, every register holds.

  input  wire [63:0] a_i,       // The binary64 number.

  output wire [31:0] result_o   // The binary32 one, one enabled edge later for each bit set in CUTS.
);
  // Zeros and infinities need no flag: their exponents underflow and overflow.
  wire nan = &a_i[62:52] & (|a_i[51:0]);

  em_float_pack #(.WIDTH(53), .EXPONENT(12), .BIAS(-12'd896), .CUTS(CUTS)) u_pack (
    .clk_i(clk_i), .enable_i(enable_i), .flags_i({a_i[63], nan, 2'd0}), .exponent_i({1'b0, a_i[62:52]}),
    .significand_i({1'b1, a_i[51:0]}), .result_o(result_o));
endmodule
