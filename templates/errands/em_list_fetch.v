// Reads any ranges of an array in memory, or the same ranges of two, and gives them a group of entries at a time. A
// group is as many as a beat has words. Ranges are asked for well ahead of their use.
module em_list_fetch #(
  parameter                  STREAMS   = 1,    // Arrays.
  parameter [16*STREAMS-1:0] STRIDES   = 32,   // What an entry of each takes in memory: a power of two from 32.
  parameter [16*STREAMS-1:0] LSBS      = 0,    // Where its part that is used begins.
  parameter [16*STREAMS-1:0] WIDTHS    = 32,   // The bits of that part.
  parameter                  WIDTH     = 32,   // Their sum.
  parameter                  BURST     = 16,   // The most beats that one request asks for.
  parameter                  BEAT_BITS = 512,  // Of the memory port.
  // These follow from the others.
  parameter                  LANES     = BEAT_BITS / 32
) (
  input  wire                  clk_i,
  input  wire                  reset_i,      // Synchronous; high between runs.
  input  wire [STREAMS*64-1:0] addresses_i,  // Of the arrays. They stand still during an errand.

  // Ranges, none of them empty.
  input  wire        range_valid_i,
  output wire        range_ready_o,
  input  wire [31:0] range_first_i,
  input  wire [31:0] range_end_i,  // The entry after its last.

  // To and from em_memory_controller, for each array.
  output wire [STREAMS-1:0]           request_valid_o,
  input  wire [STREAMS-1:0]           request_ready_i,
  output wire [STREAMS*64-1:0]        request_address_o,
  output wire [STREAMS*8-1:0]         request_length_o,
  input  wire [STREAMS-1:0]           beat_valid_i,
  output wire [STREAMS-1:0]           beat_ready_o,
  input  wire [STREAMS*BEAT_BITS-1:0] beat_data_i,

  output wire                   out_valid_o,
  input  wire                   out_ready_i,
  output wire [LANES*WIDTH-1:0] out_entries_o,  // For each lane, the second array's part above the first's.
  output wire [LANES-1:0]       out_mask_o,     // The lanes that are of the range.
  output wire                   out_last_o      // Set on a range's last group.
);
  localparam LANE_BITS = $clog2(LANES), GROUP_BITS = 32 - LANE_BITS;

  if (STREAMS < 1 || STREAMS > 2) begin : g_bad_streams STREAMS_must_be_1_or_2 stop (); end

  wire                  can_ask, can_remember, asks, remembered, recalls, has_mask, unused_tag;
  wire [GROUP_BITS-1:0] first_group, groups;
  wire [31:0]           first, stop;
  wire [STREAMS-1:0]    arrived;
  wire [31:0]           reach = range_end_i - {range_first_i[31:LANE_BITS], {LANE_BITS{1'b0}}};
  wire                  starts = asks && ~|request_valid_o;
  wire                  moves = out_valid_o && out_ready_i;
  wire                  is_partial;

  em_skid_buffer #(.WIDTH(2 * GROUP_BITS + 1)) to_ask (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(range_valid_i && can_remember), .in_ready_o(can_ask),
    .in_data_i({range_first_i[31:LANE_BITS], reach[31:LANE_BITS], |range_end_i[LANE_BITS-1:0]}),
    .out_valid_o(asks), .out_ready_i(starts), .out_data_o({first_group, groups, is_partial}));
  em_fifo #(.WIDTH(64), .DEPTH(64)) asked (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(range_valid_i && can_ask), .in_ready_o(can_remember),
    .in_data_i({range_first_i, range_end_i}), .out_valid_o(remembered), .out_ready_i(recalls), .out_data_o({first, stop}));
  em_group_masks #(.LANES(LANES)) masks (
    .clk_i(clk_i), .reset_i(reset_i), .range_valid_i(remembered), .range_ready_o(recalls),
    .range_first_i(first), .range_end_i(stop), .range_tag_i(1'b0),
    .out_valid_o(has_mask), .out_ready_i(moves), .out_mask_o(out_mask_o), .out_last_o(out_last_o),
    .out_tag_o(unused_tag));

  genvar s, j;
  for (s = 0; s < STREAMS; s = s + 1) begin : g_stream
    localparam integer STRIDE = {16'd0, STRIDES[16*s+:16]}, LSB = {16'd0, LSBS[16*s+:16]};
    localparam integer BITS = {16'd0, WIDTHS[16*s+:16]}, PLACE = s == 0 ? 0 : WIDTH - BITS;

    wire [LANES*STRIDE-1:0] group;
    wire                    unused = &{1'b0, group};

    em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
      .clk_i(clk_i), .reset_i(reset_i), .start_i(starts),
      .address_i(addresses_i[s*64+:64] + ({{(64 - GROUP_BITS){1'b0}}, first_group} << $clog2(LANES * STRIDE / 8))),
      .beats_i(({{LANE_BITS{1'b0}}, groups} + {31'd0, is_partial}) << $clog2(STRIDE / 32)),
      .burst_valid_o(request_valid_o[s]), .burst_ready_i(request_ready_i[s]),
      .burst_address_o(request_address_o[s*64+:64]), .burst_length_o(request_length_o[s*8+:8]));
    em_unpacker #(.WIDTH(LANES * STRIDE), .BEAT_BITS(BEAT_BITS)) unpacker (
      .clk_i(clk_i), .reset_i(reset_i), .discard_i(1'b0),
      .beat_valid_i(beat_valid_i[s]), .beat_ready_o(beat_ready_o[s]), .beat_data_i(beat_data_i[s*BEAT_BITS+:BEAT_BITS]),
      .item_valid_o(arrived[s]), .item_ready_i(moves), .item_data_o(group));

    for (j = 0; j < LANES; j = j + 1) begin : g_lane
      assign out_entries_o[j*WIDTH+PLACE+:BITS] = group[j*STRIDE+LSB+:BITS];
    end
  end

  wire unused = &{1'b0, reach[LANE_BITS-1:0]};

  assign range_ready_o = can_ask && can_remember;
  assign out_valid_o   = has_mask && &arrived;
endmodule
