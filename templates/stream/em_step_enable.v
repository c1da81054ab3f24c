// The clock enable of a pipeline that moves only with a step, or to drain after the last. It passes through a fan-out
// tree, so the parent announces each step DELAY cycles before the step enters the pipeline.
module em_step_enable #(
  parameter DRAIN  = 1,  // Cycles for which the enable stays high after the last step.
  parameter USERS  = 1,  // Copies of the enable, each from a leaf of its own.
  parameter FANOUT = 2,  // The most registers that one node of the tree may feed.
  parameter DELAY  = 0   // Levels of the tree, a cycle each; 0 makes only wires.
) (
  input  wire             clk_i,
  input  wire             reset_i,  // Synchronous; ends a drain.

  input  wire             valid_i,  // High for one cycle for each step.
  input  wire             last_i,   // With valid_i: the pipeline drains after this step.

  output wire [USERS-1:0] enable_o  // High DELAY cycles after each step, and after each cycle of a drain.
);
  localparam [31:0] CYCLES = DRAIN;

  if (DRAIN < 1 || DRAIN > 65536) begin : g_bad_drain DRAIN_must_be_1_to_65536 stop (); end

  reg [15:0] left_q;
  reg        draining_q;

  always @(posedge clk_i) begin
    left_q     <= valid_i ? CYCLES[15:0] : left_q - 16'd1;
    draining_q <= !reset_i && ((valid_i && last_i) || (draining_q && left_q != 16'd1));
  end

  em_fanout_tree #(.WIDTH(1), .USERS(USERS), .LEAVES(USERS), .FANOUT(FANOUT), .LEVELS(DELAY)) tree (
    .clk_i(clk_i), .data_i(valid_i || draining_q), .data_o(enable_o));
endmodule
