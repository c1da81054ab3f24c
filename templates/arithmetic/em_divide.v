// Unsigned non-restoring division of {high_i, a_i} by b_i. If high_i and b_i are both zero and STEPS is at most WIDTH,
// the remainder is a_i.
// Phases: one for each quotient bit, then one that only the remainder needs. See em_cut.
module em_divide #(
  parameter             WIDTH = 32,  // Bits of the divisor and of the remainder.
  parameter             STEPS = 32,  // Bits of the quotient.
  parameter [STEPS-1:0] CUTS  = 0    // Bit n puts a register after phase n, counting from 0.
) (
  input  wire             clk_i,
  input  wire             enable_i,    // While low, every register holds.

  input  wire [WIDTH-1:0] high_i,      // The dividend's upper part, which must be less than b_i.
  input  wire [STEPS-1:0] a_i,         // The dividend's lower part.
  input  wire [WIDTH-1:0] b_i,         // The divisor.

  output wire [STEPS-1:0] quotient_o,  // Rounded down, one enabled edge later for each bit set in CUTS.
  output wire [WIDTH-1:0] remainder_o  // Less than the divisor; comes with quotient_o.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end
  if (STEPS < 1) begin : g_bad_steps STEPS_must_be_at_least_1 stop (); end

  genvar i;
  for (i = 0; i <= STEPS; i = i + 1) begin : g_step
    wire [WIDTH:0]   partial;  // The signed remainder plus 2^WIDTH, so that its top bit is the last quotient bit.
    wire [STEPS-1:0] digits;   // The dividend leaves at the top as the quotient enters at the bottom.
    wire [WIDTH-1:0] divisor;
    if (i == 0) begin : g_first
      assign partial = {1'b1, high_i};
      assign digits  = a_i;
      assign divisor = b_i;
    end else begin : g_next
      // Adds the divisor to a negative remainder, and otherwise subtracts it. The extra low bit is the borrow.
      wire             negative   = !g_step[i-1].partial[WIDTH];
      wire [WIDTH+1:0] difference = {g_step[i-1].partial[WIDTH-1:0], g_step[i-1].digits[STEPS-1], 1'b0}
                                  - ({1'b1, g_step[i-1].divisor, 1'b0} ^ {(WIDTH + 2){negative}});
      wire [STEPS:0]   shifted    = {g_step[i-1].digits, difference[WIDTH+1]};
      wire             unused     = &{1'b0, difference[0], shifted[STEPS]};
      em_cut #(.WIDTH(WIDTH + 1), .CUTS(CUTS[i-1])) u_partial (
        .clk_i(clk_i), .enable_i(enable_i), .data_i(difference[WIDTH+1:1]), .data_o(partial));
      em_cut #(.WIDTH(STEPS), .CUTS(CUTS[i-1])) u_digits (
        .clk_i(clk_i), .enable_i(enable_i), .data_i(shifted[STEPS-1:0]), .data_o(digits));
      em_cut #(.WIDTH(WIDTH), .CUTS(CUTS[i-1])) u_divisor (
        .clk_i(clk_i), .enable_i(enable_i), .data_i(g_step[i-1].divisor), .data_o(divisor));
    end
  end

  assign quotient_o  = g_step[STEPS].digits;
  assign remainder_o = g_step[STEPS].partial[WIDTH-1:0]
                     + (g_step[STEPS].divisor & {WIDTH{!g_step[STEPS].partial[WIDTH]}});
endmodule
