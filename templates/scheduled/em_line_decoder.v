// Turns a line into each lane's work, in one cycle. A lane's word controls the hardware at its position in each stage,
// so its three fields may serve three different edges.
//
// From bit 0, the first four planes hold 6 bits of the butterfly's selects, 5 of the source's offset and 5 of the
// destination's. Each further plane holds the next 2 bits of either offset. A destination's offset of 0 means idle.
module em_line_decoder #(
  parameter LANES       = 48,  // Edge lanes.
  parameter SOURCE_BITS = 13,  // Of a row of the source store.
  parameter TILE_BITS   = 13   // Of a row of the accumulators.
) (
  input  wire clk_i,

  // Lines, as em_line_queue gives them.
  input  wire                line_valid_i,
  input  wire [32*LANES-1:0] line_planes_i,
  input  wire [15:0]         line_source_row_i,
  input  wire [15:0]         line_destination_row_i,
  input  wire                line_half_i,
  input  wire                line_own_i,
  input  wire                line_buffer_i,
  input  wire                line_closes_i,

  output reg  [6:0] edges_o,  // How many a line had, some cycles later.

  // For the source store.
  output reg                          reads_valid_o,
  output wire [LANES*SOURCE_BITS-1:0] reads_rows_o,
  output reg                          reads_half_o,

  // For the butterfly.
  output wire               routes_valid_o,
  output wire [LANES*6-1:0] routes_selects_o,

  // For the accumulators, by way of em_line_process.
  output wire                       targets_valid_o,
  output wire [LANES*TILE_BITS-1:0] targets_rows_o,
  output wire [LANES-1:0]           targets_present_o,  // The lanes that are not idle.
  output reg                        targets_own_o,
  output reg                        targets_buffer_o,
  output reg                        targets_closes_o
);
  if (SOURCE_BITS > 16 || TILE_BITS > 16) begin : g_bad_rows a_row_must_have_at_most_16_bits stop (); end

  genvar i;
  for (i = 0; i < LANES; i = i + 1) begin : g_lane
    wire [15:0] low = {line_planes_i[12*LANES+4*i+:4], line_planes_i[8*LANES+4*i+:4], line_planes_i[4*LANES+4*i+:4],
                       line_planes_i[4*i+:4]};
    wire [15:0] high = {line_planes_i[28*LANES+4*i+:4], line_planes_i[24*LANES+4*i+:4], line_planes_i[20*LANES+4*i+:4],
                        line_planes_i[16*LANES+4*i+:4]};
    wire [15:0] source = {3'd0, high[13:12], high[9:8], high[5:4], high[1:0], low[10:6]};
    wire [15:0] destination = {3'd0, high[15:14], high[11:10], high[7:6], high[3:2], low[15:11]};

    reg [SOURCE_BITS-1:0] source_q;
    reg [TILE_BITS-1:0]   destination_q;
    reg [5:0]             selects_q;
    reg                   present_q;

    always @(posedge clk_i) begin
      source_q      <= line_source_row_i[SOURCE_BITS-1:0] + source[SOURCE_BITS-1:0];
      destination_q <= line_destination_row_i[TILE_BITS-1:0] + destination[TILE_BITS-1:0];
      selects_q     <= low[5:0];
      present_q     <= destination != 16'd0;
    end

    wire unused = &{1'b0, source};

    assign reads_rows_o[i*SOURCE_BITS+:SOURCE_BITS] = source_q;
    assign routes_selects_o[i*6+:6]                 = selects_q;
    assign targets_rows_o[i*TILE_BITS+:TILE_BITS]   = destination_q;
    assign targets_present_o[i]                     = present_q;
  end

  // Lanes are counted in quarters, and then together.
  wire [64:0] counted = {{(65 - LANES){1'b0}}, reads_valid_o && !targets_own_o ? targets_present_o : {LANES{1'b0}}};
  reg  [27:0] quarters_q;

  function [6:0] ones(input [15:0] bits);
    integer bit_index;
    begin
      ones = 7'd0;
      for (bit_index = 0; bit_index < 16; bit_index = bit_index + 1) ones = ones + {6'd0, bits[bit_index]};
    end
  endfunction

  always @(posedge clk_i) begin
    {reads_valid_o, reads_half_o}                       <= {line_valid_i, line_half_i};
    {targets_own_o, targets_buffer_o, targets_closes_o} <= {line_own_i, line_buffer_i, line_closes_i};
    quarters_q <= {ones(counted[63:48]), ones(counted[47:32]), ones(counted[31:16]), ones(counted[15:0])};
    edges_o    <= quarters_q[0+:7] + quarters_q[7+:7] + quarters_q[14+:7] + quarters_q[21+:7];
  end

  wire unused = &{1'b0, counted[64], line_source_row_i, line_destination_row_i};

  assign {routes_valid_o, targets_valid_o} = {2{reads_valid_o}};
endmodule
