// An array lies in groups of LANES entries. For each range of entries, gives the lanes that it covers in one group after
// another. An empty range gives one empty mask.
module em_group_masks #(
  parameter LANES    = 16,  // A power of two.
  parameter TAG_BITS = 1    // Of what travels with a range.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire                range_valid_i,
  output wire                range_ready_o,
  input  wire [31:0]         range_first_i,
  input  wire [31:0]         range_end_i,  // The entry after its last.
  input  wire [TAG_BITS-1:0] range_tag_i,

  // From registers.
  output wire                out_valid_o,
  input  wire                out_ready_i,
  output wire [LANES-1:0]    out_mask_o,
  output wire                out_last_o,  // Set on a range's last group.
  output wire [TAG_BITS-1:0] out_tag_o
);
  localparam LANE_BITS = $clog2(LANES), GROUP_BITS = 32 - LANE_BITS;

  if (LANES < 2 || LANES != 1 << LANE_BITS) begin : g_bad_lanes LANES_must_be_a_power_of_2_from_2 stop (); end

  wire [31:0]           final_entry = range_end_i - 32'd1;
  wire                  valid, ready, is_empty;
  wire [GROUP_BITS-1:0] first_group, final_group;
  wire [LANE_BITS-1:0]  first_lane, final_lane;
  wire [TAG_BITS-1:0]   tag;
  reg  [GROUP_BITS-1:0] later_group_q;
  reg                   is_later_q;
  wire [GROUP_BITS-1:0] group = is_later_q ? later_group_q : first_group;
  wire                  is_last = is_empty || group == final_group;
  wire [LANES-1:0]      from_first = is_later_q ? {LANES{1'b1}} : {LANES{1'b1}} << first_lane;
  wire [LANES-1:0]      to_final = is_empty ? {LANES{1'b0}} : is_last ? {LANES{1'b1}} >> ~final_lane : {LANES{1'b1}};

  em_skid_buffer #(.WIDTH(65 + TAG_BITS)) ranges (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(range_valid_i), .in_ready_o(range_ready_o),
    .in_data_i({range_first_i == range_end_i, range_first_i, final_entry, range_tag_i}),
    .out_valid_o(valid), .out_ready_i(ready && is_last),
    .out_data_o({is_empty, first_group, first_lane, final_group, final_lane, tag}));
  em_skid_buffer #(.WIDTH(LANES + 1 + TAG_BITS)) masks (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(valid), .in_ready_o(ready),
    .in_data_i({from_first & to_final, is_last, tag}),
    .out_valid_o(out_valid_o), .out_ready_i(out_ready_i), .out_data_o({out_mask_o, out_last_o, out_tag_o}));

  always @(posedge clk_i) begin
    if (valid && ready) {is_later_q, later_group_q} <= {!is_last, group + 1'b1};
    if (reset_i) is_later_q <= 1'b0;
  end
endmodule
