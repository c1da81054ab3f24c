// Binary32 to binary64, exactly. Every NaN comes out positive, quiet and without payload.
// Phases: four of em_float_unpack, rebias. See em_cut.
module em_float_widen #(
  parameter [3:0] CUTS = 0  // Bit n puts a register after phase n, counting from 0.
) (
  input  wire        clk_i,
  input  wire        enable_i,  // While low, every register holds.

  input  wire [31:0] a_i,       // The binary32 number.

  output wire [63:0] result_o   // The binary64 one, one enabled edge later for each bit set in CUTS.
);
  wire [3:0]  flags;
  wire [9:0]  exponent;
  wire [23:0] significand;
  em_float_unpack #(.CUTS(CUTS[3:0])) u_unpack (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(a_i), .flags_o(flags), .exponent_o(exponent),
    .significand_o(significand));

  wire        nan       = flags[2];
  wire        zero      = flags[1];
  wire [10:0] rebiased  = {exponent[9], exponent} + 11'd896;
  wire [33:0] magnitude = |flags[2:0] ? {{11{!zero}}, nan, 22'd0} : {rebiased, significand[22:0]};
  wire        unused    = significand[23];

  assign result_o = {flags[3] & !nan, magnitude, 29'd0};
endmodule
