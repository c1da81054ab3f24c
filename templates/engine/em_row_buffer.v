// Puts vertices that end in different steps back into rows, packs the rows as em_unpacker reads them, and queues them
// as groups of beats.
module em_row_buffer #(
  parameter VERTICES  = 4,   // Vertex lanes.
  parameter LANE_BITS = 32,  // Of each vertex.
  parameter DEPTH     = 64,  // In groups.
  parameter BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The block.
  input  wire        start_i,      // A pulse.
  input  wire        used_i,       // Sampled with it. Otherwise nothing is taken.
  // How many rows since start_i there is room for, since vertices cannot be stalled on their way here.
  output reg  [31:0] row_limit_o,

  // Steps.
  input  wire                          valid_i,  // There is one in this cycle.
  input  wire                          last_i,   // It is the block's last.
  input  wire [VERTICES-1:0]           ends_i,   // The lanes that hold a finished vertex.
  input  wire [VERTICES*LANE_BITS-1:0] lanes_i,  // What is to be written of each.

  // Beats.
  output wire [15:0]          added_beats_o,  // How many join the queue in this cycle.
  output wire                 beat_valid_o,
  input  wire                 beat_ready_i,
  output wire [BEAT_BITS-1:0] beat_data_o
);
  localparam WIDTH = VERTICES * LANE_BITS;
  localparam [31:0] ROWS  = 2 * WIDTH > BEAT_BITS ? 1 : BEAT_BITS >> $clog2(WIDTH);
  localparam [31:0] BEATS = (WIDTH + BEAT_BITS - 1) / BEAT_BITS;
  localparam GROUP_BITS = ROWS * WIDTH;

  if (ROWS > 32) begin : g_bad_rows a_beat_must_not_hold_more_than_32_rows stop (); end

  reg                  used_q;
  reg [VERTICES-1:0]   early_q;
  reg [WIDTH-1:0]      earlier_q, row_q;
  reg                  row_valid_q, row_last_q, group_valid_q;
  reg [4:0]            place_q;
  reg [GROUP_BITS-1:0] group_q;
  reg [7:0]            beat_q;

  wire takes = valid_i && used_q;
  wire group_full = row_last_q || place_q == ROWS[4:0] - 5'd1;
  wire group_sent = beat_ready_i && beat_q == BEATS[7:0] - 8'd1;
  wire unused_room;
  wire [GROUP_BITS-1:0] group;
  wire [BEATS*BEAT_BITS+GROUP_BITS-1:0] padded = {{(BEATS * BEAT_BITS){1'b0}}, group};

  integer i;
  always @(posedge clk_i) begin
    // A row is whole when its last lane ends. Lanes that end with it may already be of the next row.
    if (takes) begin
      for (i = 0; i < VERTICES; i = i + 1) begin
        row_q[i*LANE_BITS+:LANE_BITS] <=
            early_q[i] ? earlier_q[i*LANE_BITS+:LANE_BITS] : lanes_i[i*LANE_BITS+:LANE_BITS];
        if (ends_i[i]) earlier_q[i*LANE_BITS+:LANE_BITS] <= lanes_i[i*LANE_BITS+:LANE_BITS];
      end
      early_q <= ends_i[VERTICES-1] ? early_q & ends_i : early_q | ends_i;
    end
    row_valid_q <= takes && ends_i[VERTICES-1];
    row_last_q  <= last_i;

    // Later places take the row too, so that a short final group holds nothing undefined.
    if (row_valid_q) begin
      for (i = 0; i < ROWS; i = i + 1) if (place_q <= i[4:0]) group_q[i*WIDTH+:WIDTH] <= row_q;
      place_q <= group_full ? 5'd0 : place_q + 5'd1;
    end
    group_valid_q <= row_valid_q && group_full;

    if (beat_valid_o && beat_ready_i) beat_q <= group_sent ? 8'd0 : beat_q + 8'd1;
    if (beat_valid_o && group_sent) row_limit_o <= row_limit_o + ROWS;
    if (start_i) {used_q, row_limit_o} <= {used_i, used_i ? ROWS * DEPTH : 32'hffffffff};

    if (reset_i) {used_q, row_valid_q, group_valid_q, place_q, beat_q, early_q} <= {(16 + VERTICES){1'b0}};
  end

  em_fifo #(.WIDTH(GROUP_BITS), .DEPTH(DEPTH)) groups (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(group_valid_q), .in_ready_o(unused_room), .in_data_i(group_q),
    .out_valid_o(beat_valid_o), .out_ready_i(group_sent), .out_data_o(group));

  reg [BEAT_BITS-1:0] beat;
  integer b;
  always @* begin
    beat = padded[BEAT_BITS-1:0];
    for (b = 1; b < BEATS; b = b + 1) if (beat_q == b[7:0]) beat = padded[b*BEAT_BITS+:BEAT_BITS];
  end

  wire unused = &{1'b0, padded};

  assign beat_data_o   = beat;
  assign added_beats_o = group_valid_q ? BEATS[15:0] : 16'd0;
endmodule
