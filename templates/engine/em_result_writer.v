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
  input  wire bus_reset_i,  // The memory is reset too. Only this may cut a burst short.
  input  wire reset_i,      // Drops what is queued, but lets a burst that has begun run to its end.

  // The block's ranges: the words' and then the states'.
  input  wire            start_i,      // A pulse.
  input  wire [2*64-1:0] addresses_i,  // Where each begins.
  input  wire [2*32-1:0] beats_i,      // How long each is.

  // Status.
  output wire [2*32-1:0] row_limits_o,  // For each range, how many rows since start_i there is room for.
  output wire            idle_o,        // Falls after start_i, and rises after the last response.
  output reg             error_o,       // A write was answered with an error.
  output wire            sent_o,        // A beat leaves in this cycle.

  // Module 17's vertices.
  input  wire                             in_valid_i,
  input  wire                             in_last_i,    // Set on the block's last item.
  // A result being saved, a partial reduction for a later block, or else a value.
  input  wire [VERTICES*WORD_BITS-1:0]    in_words_i,
  input  wire [VERTICES*STATE_STRIDE-1:0] in_states_i,  // Each vertex's properties.
  input  wire [VERTICES-1:0]              in_ends_i,    // The lanes that hold a finished vertex.

  // The write channels of an AXI4 master with one id.
  output reg                    m_axi_awvalid_o,
  input  wire                   m_axi_awready_i,
  output reg  [63:0]            m_axi_awaddr_o,
  output reg  [7:0]             m_axi_awlen_o,
  output wire [2:0]             m_axi_awsize_o,
  output wire [1:0]             m_axi_awburst_o,
  output wire                   m_axi_wvalid_o,
  input  wire                   m_axi_wready_i,
  output wire [BEAT_BITS-1:0]   m_axi_wdata_o,
  output wire [BEAT_BITS/8-1:0] m_axi_wstrb_o,
  output wire                   m_axi_wlast_o,
  input  wire                   m_axi_bvalid_i,
  output wire                   m_axi_bready_o,
  input  wire [1:0]             m_axi_bresp_i
);
  localparam integer BEAT_SHIFT = $clog2(BEAT_BITS / 8);

  if (DEPTH <= BURST) begin : g_bad_depth DEPTH_must_exceed_BURST stop (); end

  reg        sending_q, stream_q;
  reg [7:0]  later_beats_q;
  reg [15:0] unanswered_q;

  wire [1:0]   wanted, at_hand, beat_valid;
  wire [63:0]  addresses[0:1];
  wire [7:0]   lengths[0:1];
  wire         has_room;
  wire         clear = bus_reset_i || (reset_i && !sending_q);
  wire         begins = |at_hand && !sending_q && !m_axi_awvalid_o && !reset_i;
  wire         chosen = at_hand[!stream_q] ? !stream_q : stream_q;
  wire [7:0]   length = lengths[chosen];
  wire         moves = sending_q && beat_valid[stream_q] && has_room;

  wire [BEAT_BITS-1:0]                         beats[0:1];
  wire [VERTICES*(STATE_STRIDE+WORD_BITS)-1:0] lanes = {in_states_i, in_words_i};

  genvar s;
  for (s = 0; s < 2; s = s + 1) begin : g_stream
    localparam LANE_BITS = s == 0 ? WORD_BITS : STATE_STRIDE;
    localparam [0:0] STREAM = s;

    wire [15:0] added;
    reg  [15:0] unclaimed_q;
    reg         enough_q;
    wire        claims = begins && chosen == STREAM;

    em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) counter (
      .clk_i(clk_i), .reset_i(clear), .start_i(start_i),
      .address_i(addresses_i[s*64+:64]), .beats_i(beats_i[s*32+:32]),
      .burst_valid_o(wanted[s]), .burst_ready_i(claims), .burst_address_o(addresses[s]), .burst_length_o(lengths[s]));
    em_row_buffer #(.VERTICES(VERTICES), .LANE_BITS(LANE_BITS), .DEPTH(DEPTH), .BEAT_BITS(BEAT_BITS)) rows (
      .clk_i(clk_i), .reset_i(clear), .start_i(start_i), .used_i(beats_i[s*32+:32] != 32'd0),
      .row_limit_o(row_limits_o[s*32+:32]), .valid_i(in_valid_i), .last_i(in_last_i), .ends_i(in_ends_i),
      .lanes_i(lanes[s*VERTICES*WORD_BITS+:VERTICES*LANE_BITS]), .added_beats_o(added),
      .beat_valid_o(beat_valid[s]), .beat_ready_i(sending_q && stream_q == STREAM && has_room), .beat_data_o(beats[s]));

    always @(posedge clk_i) begin
      unclaimed_q <= clear ? 16'd0 : unclaimed_q + added + (claims ? ~{8'd0, length} : 16'd0);
      enough_q    <= wanted[s] && !claims && unclaimed_q > {8'd0, lengths[s]};
    end

    assign at_hand[s] = enough_q && wanted[s];
  end

  always @(posedge clk_i) begin
    if (begins) begin
      {m_axi_awlen_o, m_axi_awaddr_o} <= {length, addresses[chosen]};
      {sending_q, stream_q, later_beats_q} <= {1'b1, chosen, length};
    end else if (moves) begin
      sending_q     <= later_beats_q != 8'd0;
      later_beats_q <= later_beats_q - 8'd1;
    end
    m_axi_awvalid_o <= begins || (m_axi_awvalid_o && !m_axi_awready_i);
    unanswered_q    <= unanswered_q + {15'd0, begins} - {15'd0, m_axi_bvalid_i};
    error_o         <= !reset_i && (error_o || (m_axi_bvalid_i && m_axi_bresp_i != 2'b00));
    if (bus_reset_i) {m_axi_awvalid_o, sending_q, stream_q, unanswered_q} <= 19'd0;
  end

  em_skid_buffer #(.WIDTH(BEAT_BITS + 1)) port (
    .clk_i(clk_i), .reset_i(bus_reset_i),
    .in_valid_i(moves), .in_ready_o(has_room), .in_data_i({later_beats_q == 8'd0, beats[stream_q]}),
    .out_valid_o(m_axi_wvalid_o), .out_ready_i(m_axi_wready_i), .out_data_o({m_axi_wlast_o, m_axi_wdata_o}));

  assign idle_o          = ~|wanted && unanswered_q == 16'd0;
  assign sent_o          = m_axi_wvalid_o && m_axi_wready_i;
  assign m_axi_awsize_o  = BEAT_SHIFT[2:0];
  assign m_axi_awburst_o = 2'b01;
  assign m_axi_wstrb_o   = {(BEAT_BITS / 8){1'b1}};
  assign m_axi_bready_o  = 1'b1;
endmodule
