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
  output wire            error_o,       // A write was answered with an error.
  output wire            sent_o,        // A beat leaves in this cycle.

  // Module 17's vertices.
  input  wire                             in_valid_i,
  input  wire                             in_last_i,    // Set on the block's last item.
  // A result being saved, a partial reduction for a later block, or else a value.
  input  wire [VERTICES*WORD_BITS-1:0]    in_words_i,
  input  wire [VERTICES*STATE_STRIDE-1:0] in_states_i,  // Each vertex's properties.
  input  wire [VERTICES-1:0]              in_ends_i,    // The lanes that hold a finished vertex.

  // The write channels of an AXI4 master with one id.
  output wire                   m_axi_awvalid_o,
  input  wire                   m_axi_awready_i,
  output wire [63:0]            m_axi_awaddr_o,
  output wire [7:0]             m_axi_awlen_o,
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
  if (DEPTH <= BURST) begin : g_bad_depth DEPTH_must_exceed_BURST stop (); end

  wire [1:0]             wanted, at_hand, claims, beat_valid, beat_ready;
  wire [2*64-1:0]        addresses;
  wire [2*8-1:0]         lengths;
  wire [2*BEAT_BITS-1:0] beats;
  wire                   clear, answered;

  wire [VERTICES*(STATE_STRIDE+WORD_BITS)-1:0] lanes = {in_states_i, in_words_i};

  genvar s;
  for (s = 0; s < 2; s = s + 1) begin : g_stream
    localparam LANE_BITS = s == 0 ? WORD_BITS : STATE_STRIDE;

    wire [15:0] added;
    wire [15:0] length = {8'd0, lengths[s*8+:8]};
    reg  [15:0] unclaimed_q;
    reg         enough_q;

    em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) counter (
      .clk_i(clk_i), .reset_i(clear), .start_i(start_i),
      .address_i(addresses_i[s*64+:64]), .beats_i(beats_i[s*32+:32]),
      .burst_valid_o(wanted[s]), .burst_ready_i(claims[s]),
      .burst_address_o(addresses[s*64+:64]), .burst_length_o(lengths[s*8+:8]));
    em_row_buffer #(.VERTICES(VERTICES), .LANE_BITS(LANE_BITS), .DEPTH(DEPTH), .BEAT_BITS(BEAT_BITS)) rows (
      .clk_i(clk_i), .reset_i(clear), .start_i(start_i), .used_i(beats_i[s*32+:32] != 32'd0),
      .row_limit_o(row_limits_o[s*32+:32]), .valid_i(in_valid_i), .last_i(in_last_i), .ends_i(in_ends_i),
      .lanes_i(lanes[s*VERTICES*WORD_BITS+:VERTICES*LANE_BITS]), .added_beats_o(added),
      .beat_valid_o(beat_valid[s]), .beat_ready_i(beat_ready[s]), .beat_data_o(beats[s*BEAT_BITS+:BEAT_BITS]));

    always @(posedge clk_i) begin
      unclaimed_q <= clear ? 16'd0 : unclaimed_q + added + (claims[s] ? ~length : 16'd0);
      enough_q    <= wanted[s] && !claims[s] && unclaimed_q > length;
    end

    assign at_hand[s] = enough_q && wanted[s];
  end

  em_write_port #(.STREAMS(2), .BEAT_BITS(BEAT_BITS)) port (
    .clk_i(clk_i), .bus_reset_i(bus_reset_i), .reset_i(reset_i),
    .clear_o(clear), .idle_o(answered), .error_o(error_o), .sent_o(sent_o),
    .burst_valid_i(at_hand), .burst_ready_o(claims), .burst_address_i(addresses), .burst_length_i(lengths),
    .beat_valid_i(beat_valid), .beat_ready_o(beat_ready), .beat_data_i(beats),
    .m_axi_awvalid_o(m_axi_awvalid_o), .m_axi_awready_i(m_axi_awready_i), .m_axi_awaddr_o(m_axi_awaddr_o),
    .m_axi_awlen_o(m_axi_awlen_o), .m_axi_awsize_o(m_axi_awsize_o), .m_axi_awburst_o(m_axi_awburst_o),
    .m_axi_wvalid_o(m_axi_wvalid_o), .m_axi_wready_i(m_axi_wready_i), .m_axi_wdata_o(m_axi_wdata_o),
    .m_axi_wstrb_o(m_axi_wstrb_o), .m_axi_wlast_o(m_axi_wlast_o),
    .m_axi_bvalid_i(m_axi_bvalid_i), .m_axi_bready_o(m_axi_bready_o), .m_axi_bresp_i(m_axi_bresp_i));

  assign idle_o = ~|wanted && answered;
endmodule
