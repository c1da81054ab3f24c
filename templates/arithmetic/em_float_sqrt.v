// Binary32 square root, to nearest even, with subnormals. Every NaN comes out positive, quiet and without payload.
// Phases: four of em_float_unpack, make the exponent even, 25 of em_sqrt, round. See em_cut.
module em_float_sqrt #(
  parameter [29:0] CUTS = 0  // Bit n puts a register after phase n, counting from 0.
) (
  input  wire        clk_i,
  input  wire        enable_i,  // While low, every register holds.

  input  wire [31:0] a_i,       // The radicand. Below zero it gives NaN; -0 gives -0.

  output wire [31:0] result_o   // The root, one enabled edge later for each bit set in CUTS.
);
  wire [3:0]  flags;
  wire [9:0]  exponent;
  wire [23:0] significand;
  em_float_unpack #(.CUTS(CUTS[3:0])) u_unpack (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(a_i), .flags_o(flags), .exponent_o(exponent),
    .significand_o(significand));

  wire [24:0] radicand_4 = exponent[0] ? {1'b0, significand} : {significand, 1'b0};
  wire [7:0]  exponent_4 = exponent[8:1] + (exponent[0] ? 8'd63 : 8'd62);
  wire [3:0]  flags_4    = {flags[3], flags[2] | (flags[3] & !flags[1]), flags[1:0]};
  wire        unused     = exponent[9];

  wire [24:0] radicand_5, root_29;
  em_cut #(.WIDTH(25), .CUTS(CUTS[4])) u_radicand_5 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(radicand_4), .data_o(radicand_5));
  em_sqrt #(.STEPS(25), .CUTS(CUTS[28:5])) u_sqrt (
    .clk_i(clk_i), .enable_i(enable_i), .a_i({radicand_5, 25'd0}), .result_o(root_29));

  // A root never lies half way between two numbers, so the sticky bit can always be set.
  wire [24:0] root_30;
  wire [7:0]  exponent_30;
  wire [3:0]  flags_30;
  em_cut #(.WIDTH(25), .CUTS(CUTS[29])) u_root_30 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(root_29), .data_o(root_30));
  em_cut #(.WIDTH(12), .COUNT(26), .CUTS(CUTS[29:4])) u_exponent_30 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({flags_4, exponent_4}), .data_o({flags_30, exponent_30}));
  em_float_round u_round (
    .flags_i(flags_30), .exponent_i(exponent_30), .significand_i({root_30, 1'b1}), .result_o(result_o));
endmodule
