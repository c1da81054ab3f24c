// IEEE 754 addition, to nearest even, with subnormals. Every NaN comes out positive, quiet and without payload.
// Phases: order, align, add, four of em_normalize, round. See em_cut.
module em_float_add #(
  parameter       EXPONENT = 8,   // Bits of the exponent field: 8 for binary32, 11 for binary64.
  parameter       FRACTION = 23,  // Bits of the fraction field: 23 for binary32, 52 for binary64.
  parameter [6:0] CUTS     = 0    // Bit n puts a register after phase n, counting from 0.
) (
  input  wire                       clk_i,
  input  wire                       enable_i,  // While low, every register holds.

  input  wire [EXPONENT+FRACTION:0] a_i,       // One addend: {sign, exponent, fraction}.
  input  wire [EXPONENT+FRACTION:0] b_i,       // The other.

  output wire [EXPONENT+FRACTION:0] result_o   // The sum, one enabled edge later for each bit set in CUTS.
);
  localparam SIGN = EXPONENT + FRACTION;
  localparam SUM  = FRACTION + 5;  // With the carry, hidden, guard, round and sticky bits.

  if (EXPONENT < 7 || EXPONENT > 36) begin : g_bad_exponent EXPONENT_must_be_7_to_36 stop (); end
  if (FRACTION < 13 || FRACTION > 59) begin : g_bad_fraction FRACTION_must_be_13_to_59 stop (); end

  // Order by magnitude. A subnormal's fraction is doubled, which makes its exponent of zero a true one.
  wire [EXPONENT-1:0] a_exponent    = a_i[FRACTION+:EXPONENT];
  wire [EXPONENT-1:0] b_exponent    = b_i[FRACTION+:EXPONENT];
  wire [FRACTION:0]   a_significand = |a_exponent ? {1'b1, a_i[FRACTION-1:0]} : {a_i[FRACTION-1:0], 1'b0};
  wire [FRACTION:0]   b_significand = |b_exponent ? {1'b1, b_i[FRACTION-1:0]} : {b_i[FRACTION-1:0], 1'b0};
  wire                equal_0       = a_i[SIGN-1:0] == b_i[SIGN-1:0];
  wire                subtract_0    = a_i[SIGN] ^ b_i[SIGN];
  wire [FRACTION:0]   major_0, minor_0;
  wire [2*EXPONENT:0] head_0;
  wire                swap;
  em_less #(.WIDTH(SIGN)) u_swap (.a_i(a_i[SIGN-1:0]), .b_i(b_i[SIGN-1:0]), .less_o(swap));
  em_choose #(.WIDTH(FRACTION + 1)) u_major (
    .second_i(swap), .a_i(a_significand), .b_i(b_significand), .chosen_o(major_0));
  em_choose #(.WIDTH(FRACTION + 1)) u_minor (
    .second_i(swap), .a_i(b_significand), .b_i(a_significand), .chosen_o(minor_0));
  em_choose #(.WIDTH(2 * EXPONENT + 1)) u_head (
    .second_i(swap), .a_i({a_i[SIGN:FRACTION], a_exponent - b_exponent}),
    .b_i({b_i[SIGN:FRACTION], b_exponent - a_exponent}), .chosen_o(head_0));

  // Align the minor operand. A NaN orders above everything else, so the major one tells what is special.
  wire [FRACTION:0]   major_1, minor_1;
  wire [EXPONENT-1:0] exponent_1, distance_1;
  wire                sign_1, subtract_1, equal_1;
  em_cut #(.WIDTH(FRACTION + 1), .CUTS(CUTS[0])) u_major_1 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(major_0), .data_o(major_1));
  em_cut #(.WIDTH(FRACTION + 1), .CUTS(CUTS[0])) u_minor_1 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(minor_0), .data_o(minor_1));
  em_cut #(.WIDTH(2 * EXPONENT + 3), .CUTS(CUTS[0])) u_head_1 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({subtract_0, equal_0, head_0}),
    .data_o({subtract_1, equal_1, sign_1, exponent_1, distance_1}));
  wire [SUM-2:0] aligned_1;
  em_sticky_shift #(.WIDTH(SUM - 1), .DISTANCE(EXPONENT)) u_align (
    .value_i({minor_1, 3'd0}), .distance_i(distance_1), .value_o(aligned_1));
  wire       cancel  = subtract_1 & equal_1;
  wire [3:0] flags_1 = {sign_1 & !cancel, &exponent_1 & (cancel | (|major_1[FRACTION-1:0])), cancel, &exponent_1};

  // Add, as a subtraction whose extra low bit is the borrow. Synthesis may swap a sum's operands, and one order costs a
  // second level of LUTs.
  wire [FRACTION:0] major_2;
  wire [SUM-2:0]    aligned_2;
  wire              subtract_2;
  em_cut #(.WIDTH(FRACTION + 2), .CUTS(CUTS[1])) u_major_2 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({major_1, subtract_1}), .data_o({major_2, subtract_2}));
  em_cut #(.WIDTH(SUM - 1), .CUTS(CUTS[1])) u_aligned_2 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(aligned_1), .data_o(aligned_2));
  wire [SUM-1:0] sum_2;
  wire           unused_borrow;
  assign {sum_2, unused_borrow} = {1'b0, major_2, 4'd0} - ({1'b0, aligned_2, 1'b0} ^ {(SUM + 1){!subtract_2}});

  // Normalize.
  wire [SUM-1:0]      sum_3, sum_6;
  wire [EXPONENT-1:0] exponent_3, exponent_6;
  wire [3:0]          flags_3;
  em_cut #(.WIDTH(SUM), .CUTS(CUTS[2])) u_sum_3 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(sum_2), .data_o(sum_3));
  em_cut #(.WIDTH(EXPONENT + 4), .COUNT(2), .CUTS(CUTS[2:1])) u_head_3 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({flags_1, exponent_1}), .data_o({flags_3, exponent_3}));
  em_normalize #(.WIDTH(SUM), .EXPONENT(EXPONENT), .FLOORED(1'b1), .CUTS(CUTS[5:3])) u_normalize (
    .clk_i(clk_i), .enable_i(enable_i), .value_i(sum_3), .exponent_i(exponent_3),
    .value_o(sum_6), .exponent_o(exponent_6));
  wire overflow = &exponent_3[EXPONENT-1:1] & sum_3[SUM-1];

  // Round.
  wire [SUM-1:0]      sum_7;
  wire [EXPONENT-1:0] exponent_7;
  wire [3:0]          flags_7;
  em_cut #(.WIDTH(SUM), .CUTS(CUTS[6])) u_sum_7 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(sum_6), .data_o(sum_7));
  em_cut #(.WIDTH(EXPONENT), .CUTS(CUTS[6])) u_exponent_7 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(exponent_6), .data_o(exponent_7));
  em_cut #(.WIDTH(4), .COUNT(4), .CUTS(CUTS[6:3])) u_flags_7 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(flags_3 | {3'd0, overflow}), .data_o(flags_7));
  em_float_round #(.EXPONENT(EXPONENT), .FRACTION(FRACTION), .EXTRA(4)) u_round (
    .flags_i(flags_7), .exponent_i(exponent_7), .significand_i(sum_7), .result_o(result_o));
endmodule
