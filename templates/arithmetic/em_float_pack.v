// Rounds a number of any range to binary32: to nearest even, with overflow to infinity and gradual underflow.
// The number is significand_i / 2^(WIDTH-1) * 2^(exponent_i + BIAS - 127).
// Phases: normalize, denormalize, round. See em_cut.
module em_float_pack #(
  parameter                WIDTH    = 27,  // Bits of the significand.
  parameter                EXPONENT = 10,  // Bits of the exponent: enough for exponent_i + BIAS with its sign.
  parameter [EXPONENT-1:0] BIAS     = 0,   // Two's complement; turns exponent_i into binary32's biased exponent.
  parameter [1:0]          CUTS     = 0    // Bit n puts a register after phase n, counting from 0.
) (
  input  wire                clk_i,
  input  wire                enable_i,       // While low, every register holds.

  input  wire [3:0]          flags_i,        // {negative, NaN, zero, infinite}, as em_float_round takes them.
  input  wire [EXPONENT-1:0] exponent_i,     // Two's complement.
  input  wire [WIDTH-1:0]    significand_i,  // One of its two top bits is set, unless a flag overrides it.

  output wire [31:0]         result_o        // The binary32 number, one enabled edge later for each bit set in CUTS.
);
  localparam [EXPONENT-1:0] UPPER = BIAS - 1;
  localparam [EXPONENT-1:0] LOWER = BIAS - 2;

  if (WIDTH < 27) begin : g_bad_width WIDTH_must_be_at_least_27 stop (); end
  if (EXPONENT < 10) begin : g_bad_exponent EXPONENT_must_be_at_least_10 stop (); end

  wire                upper         = significand_i[WIDTH-1];
  wire [25:0]         leading       = upper ? significand_i[WIDTH-1-:26] : {significand_i[WIDTH-2-:25], 1'b0};
  wire [25:0]         significand_0 = leading | {25'd0, |significand_i[WIDTH-27:0]};
  wire [EXPONENT-1:0] exponent_0    = exponent_i + (upper ? UPPER : LOWER);
  wire [EXPONENT-1:0] shortfall_0   = (upper ? -UPPER : -LOWER) - exponent_i;

  wire [25:0]         significand_1, shifted;
  wire [EXPONENT-1:0] exponent_1, shortfall_1;
  wire [3:0]          flags_1;
  em_cut #(.WIDTH(26), .CUTS(CUTS[0])) u_significand_1 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(significand_0), .data_o(significand_1));
  em_cut #(.WIDTH(2 * EXPONENT + 4), .CUTS(CUTS[0])) u_exponent_1 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({flags_i, shortfall_0, exponent_0}),
    .data_o({flags_1, shortfall_1, exponent_1}));
  em_sticky_shift #(.WIDTH(26), .DISTANCE(EXPONENT)) u_denormalize (
    .value_i(significand_1), .distance_i(shortfall_1), .value_o(shifted));
  wire        tiny      = exponent_1[EXPONENT-1];
  wire        overflow  = !tiny & (|exponent_1[EXPONENT-2:8] | &exponent_1[7:1]);
  wire [33:0] unrounded = tiny ? {8'd0, shifted} : {exponent_1[7:0], significand_1};

  wire [25:0] significand_2;
  wire [7:0]  exponent_2;
  wire [3:0]  flags_2;
  em_cut #(.WIDTH(38), .CUTS(CUTS[1])) u_unrounded_2 (
    .clk_i(clk_i), .enable_i(enable_i), .data_i({flags_1[3:1], flags_1[0] | overflow, unrounded}),
    .data_o({flags_2, exponent_2, significand_2}));
  em_float_round u_round (
    .flags_i(flags_2), .exponent_i(exponent_2), .significand_i(significand_2), .result_o(result_o));
endmodule
