// Splits a binary32 number into flags, an exponent and a normalized significand. The last two mean nothing if the NaN,
// zero or infinite flag is set.
// Phases: four of em_normalize, each followed by a boundary. See em_cut.
module em_float_unpack #(
  parameter [3:0] CUTS = 0  // Bit n puts a register after phase n, counting from 0.
) (
  input  wire        clk_i,
  input  wire        enable_i,      // While low, every register holds.

  input  wire [31:0] value_i,       // {sign, exponent, fraction}

  // All three come one enabled edge later for each bit set in CUTS.
  output wire [3:0]  flags_o,       // {negative, NaN, zero, infinite}
  output wire [9:0]  exponent_o,    // Biased by 127, in two's complement: zero or negative for a subnormal.
  output wire [23:0] significand_o  // Its top bit is set, even for a subnormal.
);
  wire       normal   = |value_i[30:23];
  wire       top      = &value_i[30:23];
  wire       fraction = |value_i[22:0];
  wire [3:0] flags    = {value_i[31], top & fraction, !normal & !fraction, top & !fraction};

  wire [23:0] significand;
  wire [9:0]  exponent;
  em_normalize #(.WIDTH(24), .EXPONENT(10), .CUTS(CUTS[2:0])) u_normalize (
    .clk_i(clk_i), .enable_i(enable_i), .value_i({normal, value_i[22:0]}),
    .exponent_i({2'd0, value_i[30:24], value_i[23] | !normal}), .value_o(significand), .exponent_o(exponent));

  em_cut #(.WIDTH(24), .CUTS(CUTS[3])) u_significand (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(significand), .data_o(significand_o));
  em_cut #(.WIDTH(10), .CUTS(CUTS[3])) u_exponent (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(exponent), .data_o(exponent_o));
  em_cut #(.WIDTH(4), .COUNT(4), .CUTS(CUTS[3:0])) u_flags (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(flags), .data_o(flags_o));
endmodule
