// The square root of an unsigned number, rounded down, by the non-restoring method.
// Phases: one for each of the root's STEPS bits. See em_cut.
module em_sqrt #(
  parameter             STEPS = 16,  // Bits of the root.
  parameter [STEPS-2:0] CUTS  = 0    // Bit n puts a register after phase n, counting from 0.
) (
  input  wire               clk_i,
  input  wire               enable_i,  // While low, every register holds.

  input  wire [2*STEPS-1:0] a_i,       // The radicand.

  output wire [STEPS-1:0]   result_o   // The root, one enabled edge later for each bit set in CUTS.
);
  if (STEPS < 2) begin : g_bad_steps STEPS_must_be_at_least_2 stop (); end

  genvar i;
  for (i = 0; i < STEPS; i = i + 1) begin : g_step
    wire [i+1:0] remainder;  // Without its sign, which is the inverse of the root's lowest bit.
    wire [i:0]   root;
    if (i == 0) begin : g_first
      assign remainder = a_i[2*STEPS-1-:2] - 2'd1;
      assign root      = |a_i[2*STEPS-1-:2];
    end else begin : g_next
      localparam LEFT = 2 * (STEPS - i);
      wire [LEFT-1:0] pending_d, pending;
      wire [i:0]      last_remainder;
      wire [i-1:0]    last_root;
      if (i == 1) begin : g_input
        assign pending_d = a_i[LEFT-1:0];
      end else begin : g_chained
        assign pending_d = g_step[i-1].g_next.pending[LEFT-1:0];
      end
      em_cut #(.WIDTH(LEFT), .CUTS(CUTS[i-1])) u_pending (
        .clk_i(clk_i), .enable_i(enable_i), .data_i(pending_d), .data_o(pending));
      em_cut #(.WIDTH(i + 1), .CUTS(CUTS[i-1])) u_remainder (
        .clk_i(clk_i), .enable_i(enable_i), .data_i(g_step[i-1].remainder), .data_o(last_remainder));
      em_cut #(.WIDTH(i), .CUTS(CUTS[i-1])) u_root (
        .clk_i(clk_i), .enable_i(enable_i), .data_i(g_step[i-1].root), .data_o(last_root));
      // Subtracts 4 * root + 1, or adds 4 * root + 3 to a negative remainder. The top bit is the inverted sign.
      wire [i+2:0] difference = {last_remainder, pending[LEFT-1-:2]}
                              - {{1'b1, last_root} ^ {(i + 1){!last_root[0]}}, 2'b01};
      assign remainder = difference[i+1:0];
      assign root      = {last_root, difference[i+2]};
    end
  end

  wire unused = &{1'b0, g_step[STEPS-1].remainder};
  assign result_o = g_step[STEPS-1].root;
endmodule
