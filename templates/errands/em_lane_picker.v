// Gives an item once for each lane of its mask, from the lowest up, or once with no lane if the mask is empty. All its
// outputs but in_ready_o come from registers.
module em_lane_picker #(
  parameter LANES     = 16,
  parameter WIDTH     = 1,  // Of the rest of an item.
  // These follow from the others.
  parameter LANE_BITS = $clog2(LANES)
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire             in_valid_i,
  output wire             in_ready_o,
  input  wire [LANES-1:0] in_mask_i,
  input  wire [WIDTH-1:0] in_data_i,

  output reg                  out_valid_o,
  input  wire                 out_ready_i,
  output reg                  out_present_o,  // There is a lane.
  output reg  [LANE_BITS-1:0] out_lane_o,
  output reg                  out_more_o,     // The item comes again.
  output reg  [WIDTH-1:0]     out_data_o
);
  if (LANES < 2) begin : g_bad_lanes LANES_must_be_at_least_2 stop (); end

  reg  [LANES-1:0]     rest_q;
  wire [LANES-1:0]     lanes = out_more_o ? rest_q : in_mask_i;
  wire [LANES-1:0]     rest = lanes & (lanes - 1'b1);
  wire                 moves = !out_valid_o || out_ready_i;
  reg  [LANE_BITS-1:0] lowest;

  integer i;
  always @* begin
    lowest = {LANE_BITS{1'b0}};
    for (i = LANES - 1; i >= 0; i = i - 1) if (lanes[i]) lowest = i[LANE_BITS-1:0];
  end

  always @(posedge clk_i) begin
    if (moves) begin
      {out_valid_o, out_more_o} <= {out_more_o || in_valid_i, (out_more_o || in_valid_i) && |rest};
      {out_present_o, out_lane_o, rest_q} <= {|lanes, lowest, rest};
    end
    if (in_ready_o) out_data_o <= in_data_i;
    if (reset_i) {out_valid_o, out_more_o} <= 2'b00;
  end

  assign in_ready_o = moves && !out_more_o;
endmodule
