// Binary32 multiplication, to nearest even, with subnormals. Every NaN comes out positive, quiet and without payload.
// Phases: four of em_float_unpack, multiply, add the partial products, three of em_float_pack. See em_cut.
module em_float_multiply #(
  parameter [7:0] CUTS = 0  // Bit n puts a register after phase n, counting from 0.
) (
  input  wire        clk_i,
  input  wire        enable_i,  // While low, every register holds.

  input  wire [31:0] a_i,       // One factor.
  input  wire [31:0] b_i,       // The other.

  output wire [31:0] result_o   // The product, one enabled edge later for each bit set in CUTS.
);
  wire [3:0]  a_flags, b_flags;
  wire [9:0]  a_exponent, b_exponent;
  wire [23:0] a, b;
  em_float_unpack #(.CUTS(CUTS[3:0])) u_a (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(a_i), .flags_o(a_flags), .exponent_o(a_exponent), .significand_o(a));
  em_float_unpack #(.CUTS(CUTS[3:0])) u_b (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(b_i), .flags_o(b_flags), .exponent_o(b_exponent), .significand_o(b));

  // Each partial product fits one DSP block.
  wire [40:0] low_4  = {17'd0, a} * {24'd0, b[16:0]};
  wire [30:0] high_4 = {7'd0, a} * {24'd0, b[23:17]};
  wire [2:0]  either = a_flags[2:0] | b_flags[2:0];
  wire [3:0]  flags  = {a_flags[3] ^ b_flags[3], either[2] | &either[1:0], either[1:0]};

  wire [40:0] low_5;
  wire [30:0] high_5;
  em_cut #(.WIDTH(41), .CUTS(CUTS[4])) u_low_5 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(low_4), .data_o(low_5));
  em_cut #(.WIDTH(31), .CUTS(CUTS[4])) u_high_5 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(high_4), .data_o(high_5));
  wire [47:0] product_5 = {high_5 + {7'd0, low_5[40:17]}, low_5[16:0]};

  wire [47:0] product_6;
  wire [9:0]  exponent_6;
  wire [3:0]  flags_6;
  em_cut #(.WIDTH(48), .CUTS(CUTS[5])) u_product_6 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(product_5), .data_o(product_6));
  em_cut #(.WIDTH(14), .COUNT(2), .CUTS(CUTS[5:4])) u_exponent_6 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({flags, a_exponent + b_exponent}), .data_o({flags_6, exponent_6}));
  em_float_pack #(.WIDTH(48), .BIAS(-10'd126), .CUTS(CUTS[7:6])) u_pack (
    .clk_i(clk_i), .enable_i(enable_i), .flags_i(flags_6), .exponent_i(exponent_6), .significand_i(product_6),
    .result_o(result_o));
endmodule
