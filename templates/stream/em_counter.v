// A 64-bit sum of steps. A step shows in the sum two cycles after it is given.
module em_counter #(
  parameter STEP_BITS = 1  // Bits of one step.
) (
  input  wire                 clk_i,
  input  wire                 clear_i,   // Drops the steps of all earlier cycles, but not this cycle's.

  input  wire                 enable_i,  // High in each cycle whose step counts.
  input  wire [STEP_BITS-1:0] step_i,    // The amount to add, unsigned.

  output reg  [63:0]          count_o    // Unknown until the first clear_i, and zero in the cycle after each.
);
  if (STEP_BITS < 1 || STEP_BITS > 64) begin : g_bad_step_bits STEP_BITS_must_be_1_to_64 stop (); end

  reg [STEP_BITS-1:0] step_q;

  always @(posedge clk_i) begin
    step_q  <= enable_i ? step_i : {STEP_BITS{1'b0}};
    count_o <= clear_i ? 64'd0 : count_o + {{(64 - STEP_BITS){1'b0}}, step_q};
  end
endmodule
