// Delays one bit. Unlike em_delay it resets, so it can say which stages of a pipeline are full.
module em_flag_delay #(
  parameter DEPTH = 1  // The delay, in enabled clock edges.
) (
  input  wire clk_i,
  input  wire reset_i,   // Synchronous; clears every stage, whatever enable_i is.
  input  wire enable_i,  // While low, nothing enters and nothing moves.

  input  wire flag_i,    // Sampled on each enabled edge.
  output wire flag_o     // What flag_i was DEPTH enabled edges ago, or low if that was before a reset.
);
  if (DEPTH < 1) begin : g_bad_depth DEPTH_must_be_at_least_1 stop (); end

  reg  [DEPTH-1:0] flags_q;
  wire [DEPTH:0]   flags = {flags_q, flag_i};

  always @(posedge clk_i) begin
    if (reset_i) flags_q <= {DEPTH{1'b0}};
    else if (enable_i) flags_q <= flags[DEPTH-1:0];
  end

  assign flag_o = flags[DEPTH];
endmodule
