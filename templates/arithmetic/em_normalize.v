// Shifts a value left until its top bit is set, and takes the distance from its exponent. A zero value gives no
// particular exponent, unless FLOORED and exponent_i is zero.
// Phases: count sixteens, shift and count fours, shift and count ones, shift and subtract. See em_cut.
module em_normalize #(
  parameter       WIDTH    = 24,  // Bits of the value.
  parameter       EXPONENT = 8,   // Bits of the exponent.
  parameter [0:0] FLOORED  = 0,   // Set to stop early where the exponent reaches zero, as a subnormal needs.
  parameter [2:0] CUTS     = 0    // Bit n puts a register after phase n, counting from 0.
) (
  input  wire                clk_i,
  input  wire                enable_i,    // While low, every register holds.

  input  wire [WIDTH-1:0]    value_i,     // Unsigned, with any number of leading zeros.
  input  wire [EXPONENT-1:0] exponent_i,  // Unsigned if FLOORED.

  output wire [WIDTH-1:0]    value_o,     // Shifted, one enabled edge later for each bit set in CUTS.
  output wire [EXPONENT-1:0] exponent_o   // Less the distance, modulo 2^EXPONENT; comes with value_o.
);
  if (WIDTH < 1 || WIDTH > 64) begin : g_bad_width WIDTH_must_be_1_to_64 stop (); end
  if (EXPONENT < 7 || EXPONENT > 36) begin : g_bad_exponent EXPONENT_must_be_7_to_36 stop (); end

  wire [WIDTH-1:0]    value_1;
  wire [EXPONENT-1:0] exponent_1;
  wire [1:0]          sixteens_1;
  wire                high_1;
  em_normalize_step #(.WIDTH(WIDTH), .STRIDE(16), .LIMITED(FLOORED), .LIMIT(EXPONENT - 4), .CUTS(CUTS[0])) u_sixteens (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(value_i), .limit_i(exponent_i[EXPONENT-1:4]),
    .value_o(value_1), .strides_o(sixteens_1));
  em_cut #(.WIDTH(EXPONENT + 1), .CUTS(CUTS[0])) u_exponent_1 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({|exponent_i[EXPONENT-1:6], exponent_i}),
    .data_o({high_1, exponent_1}));

  // Once a digit of the distance falls short of the exponent's, the floor is out of reach.
  wire                clear_1 = FLOORED & (high_1 | (exponent_1[5:4] != sixteens_1));
  wire [WIDTH-1:0]    value_2;
  wire [EXPONENT-1:0] exponent_2;
  wire [1:0]          sixteens_2, fours_2;
  wire                clear_2;
  em_normalize_step #(.WIDTH(WIDTH), .STRIDE(4), .LIMITED(FLOORED), .CUTS(CUTS[1])) u_fours (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(value_1), .limit_i({clear_1, exponent_1[3:2]}),
    .value_o(value_2), .strides_o(fours_2));
  em_cut #(.WIDTH(EXPONENT + 3), .CUTS(CUTS[1])) u_exponent_2 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({clear_1, sixteens_1, exponent_1}),
    .data_o({clear_2, sixteens_2, exponent_2}));

  wire [EXPONENT-1:0] exponent_3;
  wire [1:0]          sixteens_3, fours_3, ones_3;
  em_normalize_step #(.WIDTH(WIDTH), .STRIDE(1), .LIMITED(FLOORED), .CUTS(CUTS[2])) u_ones (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(value_2),
    .limit_i({clear_2 | (exponent_2[3:2] != fours_2), exponent_2[1:0]}), .value_o(value_o), .strides_o(ones_3));
  em_cut #(.WIDTH(EXPONENT + 4), .CUTS(CUTS[2])) u_exponent_3 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({sixteens_2, fours_2, exponent_2}),
    .data_o({sixteens_3, fours_3, exponent_3}));

  assign exponent_o = exponent_3 - {{(EXPONENT - 6){1'b0}}, sixteens_3, fours_3, ones_3};
endmodule
