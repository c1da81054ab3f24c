// Converts an integer or a fixed-point number, given as a magnitude and a sign, to the nearest even binary32.
// Phases: four of em_normalize, round. See em_cut.
module em_to_float #(
  parameter       WIDTH    = 32,  // Bits of the magnitude.
  parameter       FRACTION = 0,   // The magnitude counts units of 2^-FRACTION, which must not be subnormal.
  parameter [3:0] CUTS     = 0    // Bit n puts a register after phase n, counting from 0.
) (
  input  wire             clk_i,
  input  wire             enable_i,  // While low, every register holds.

  input  wire [WIDTH-1:0] a_i,       // The magnitude, unsigned.
  input  wire             b_i,       // The sign: high for a negative number.

  output wire [31:0]      result_o   // The binary32 number, one enabled edge later for each bit set in CUTS.
);
  localparam [31:0] TOP_EXPONENT = 125 + WIDTH - FRACTION;

  if (WIDTH < 26 || WIDTH > 64) begin : g_bad_width WIDTH_must_be_26_to_64 stop (); end
  if (FRACTION < 0 || FRACTION > 126) begin : g_bad_fraction FRACTION_must_be_0_to_126 stop (); end

  wire [WIDTH-1:0] significand_3;
  wire [7:0]       exponent_3;
  em_normalize #(.WIDTH(WIDTH), .EXPONENT(8), .CUTS(CUTS[2:0])) u_normalize (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(a_i), .exponent_i(TOP_EXPONENT[7:0]), .value_o(significand_3),
    .exponent_o(exponent_3));

  wire [WIDTH-1:0] significand_4;
  wire [7:0]       exponent_4;
  wire             negative_4, zero_4;
  em_cut #(.WIDTH(WIDTH), .CUTS(CUTS[3])) u_significand_4 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(significand_3), .data_o(significand_4));
  em_cut #(.WIDTH(9), .CUTS(CUTS[3])) u_exponent_4 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({!significand_3[WIDTH-1], exponent_3}), .data_o({zero_4, exponent_4}));
  em_cut #(.WIDTH(1), .COUNT(4), .CUTS(CUTS[3:0])) u_negative_4 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(b_i), .data_o(negative_4));
  em_float_round #(.EXTRA(WIDTH - 24)) u_round (
    .flags_i({negative_4, 1'b0, zero_4, 1'b0}), .exponent_i(exponent_4), .significand_i(significand_4),
    .result_o(result_o));
endmodule
