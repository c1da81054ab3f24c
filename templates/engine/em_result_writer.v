// Writes module 17's words and states to two ranges of memory, either of which may be empty. A burst begins only when
// all its beats are at hand, so neither holds up the other.
module em_result_writer #(
  parameter VERTICES     = 4,   // Vertex lanes.
  parameter WORD_BITS    = 32,  // Of a vertex's word in memory.
  parameter STATE_STRIDE = 32,  // STATE_BITS, rounded up to whole 32-bit words.
  parameter BURST        = 32,  // The most beats of one write.
  parameter DEPTH        = 64,  // Of each range's queue.
  parameter BEAT_BITS    = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire clear_i,  // From em_write_port; drops what is queued.

  // The block's ranges: the words' and then the states'.
  input  wire            start_i,      // A pulse.
  input  wire [2*64-1:0] addresses_i,  // Where each begins.
  input  wire [2*32-1:0] beats_i,      // How long each is.

  // Status.
  output wire [2*32-1:0] row_limits_o,  // For each range, how many rows since start_i there is room for.
  output wire            idle_o,        // Falls after start_i, and rises once the last burst has begun.

  // Module 17's vertices.
  input  wire                             in_valid_i,
  input  wire                             in_last_i,    // Set on the block's last item.
  // A result being saved, a partial reduction for a later block, or else a value.
  input  wire [VERTICES*WORD_BITS-1:0]    in_words_i,
  input  wire [VERTICES*STATE_STRIDE-1:0] in_states_i,  // Each vertex's properties.
  input  wire [VERTICES-1:0]              in_ends_i,    // The lanes that hold a finished vertex.

  // Each range's bursts and beats, for em_write_port.
  output wire [1:0]             burst_valid_o,
  input  wire [1:0]             burst_ready_i,
  output wire [2*64-1:0]        burst_address_o,
  output wire [2*8-1:0]         burst_length_o,
  output wire [1:0]             beat_valid_o,
  input  wire [1:0]             beat_ready_i,
  output wire [2*BEAT_BITS-1:0] beat_data_o
);
  if (DEPTH <= BURST) begin : g_bad_depth DEPTH_must_exceed_BURST stop (); end

  wire [1:0]                                   wanted;
  wire [VERTICES*(STATE_STRIDE+WORD_BITS)-1:0] lanes = {in_states_i, in_words_i};

  genvar s;
  for (s = 0; s < 2; s = s + 1) begin : g_stream
    localparam LANE_BITS = s == 0 ? WORD_BITS : STATE_STRIDE;

    wire [15:0] added;
    wire [15:0] length = {8'd0, burst_length_o[s*8+:8]};
    reg  [15:0] unclaimed_q;
    reg         enough_q;

    em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) counter (
      .clk_i(clk_i), .reset_i(clear_i), .start_i(start_i),
      .address_i(addresses_i[s*64+:64]), .beats_i(beats_i[s*32+:32]),
      .burst_valid_o(wanted[s]), .burst_ready_i(burst_ready_i[s]),
      .burst_address_o(burst_address_o[s*64+:64]), .burst_length_o(burst_length_o[s*8+:8]));
    em_row_buffer #(.VERTICES(VERTICES), .LANE_BITS(LANE_BITS), .DEPTH(DEPTH), .BEAT_BITS(BEAT_BITS)) rows (
      .clk_i(clk_i), .reset_i(clear_i), .start_i(start_i), .used_i(beats_i[s*32+:32] != 32'd0),
      .row_limit_o(row_limits_o[s*32+:32]), .valid_i(in_valid_i), .last_i(in_last_i), .ends_i(in_ends_i),
      .lanes_i(lanes[s*VERTICES*WORD_BITS+:VERTICES*LANE_BITS]), .added_beats_o(added),
      .beat_valid_o(beat_valid_o[s]), .beat_ready_i(beat_ready_i[s]),
      .beat_data_o(beat_data_o[s*BEAT_BITS+:BEAT_BITS]));

    always @(posedge clk_i) begin
      unclaimed_q <= clear_i ? 16'd0 : unclaimed_q + added + (burst_ready_i[s] ? ~length : 16'd0);
      enough_q    <= wanted[s] && !burst_ready_i[s] && unclaimed_q > length;
    end

    assign burst_valid_o[s] = enough_q && wanted[s];
  end

  assign idle_o = ~|wanted;
endmodule
