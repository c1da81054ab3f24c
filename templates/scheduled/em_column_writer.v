// Writes the update's words, variables and constants to three ranges of memory, as far as the sweep uses them.
module em_column_writer #(
  parameter VERTICES      = 6,    // Vertex lanes.
  parameter WORD_BITS     = 32,   // Of a vertex's word in memory.
  parameter STATE_BITS    = 64,   // Of a vertex's own properties.
  parameter VARIABLE_BITS = 32,   // The low bits of those, which sweeps change.
  parameter IN_FLIGHT     = 64,   // The most steps that may still come once has_room_o has fallen.
  parameter DEPTH         = 512,  // Of each range's queue.
  parameter MASTERS       = 1,    // That it writes through.
  parameter [7:0] ROUTES  = 0,    // Two bits for each range: its master.
  parameter BEAT_BITS     = 512   // Of the memory port.
) (
  input  wire clk_i,
  input  wire bus_reset_i,  // The memory is reset too. Only this may cut a burst short.
  input  wire reset_i,      // Drops what is queued, but lets a burst that has begun run to its end.

  // The sweep.
  input  wire [2:0]      start_i,      // A pulse for each range, or for each part of it in turn.
  input  wire [2:0]      writes_i,     // The ranges that it uses.
  input  wire [3*64-1:0] addresses_i,  // Where each begins.
  input  wire [3*32-1:0] beats_i,      // How long each is.

  // Status.
  output reg        has_room_o,  // For the drain.
  output wire [1:0] busy_o,      // Of the first two ranges: some burst has not yet begun.
  output wire       idle_o,      // Falls after start_i, and rises after the last response.
  output wire       error_o,     // A write was answered with an error.
  output wire       sent_o,      // A beat leaves in this cycle.

  // Steps, as em_slot_update gives them.
  input  wire                           rows_valid_i,
  input  wire [VERTICES*WORD_BITS-1:0]  rows_words_i,
  input  wire [VERTICES*STATE_BITS-1:0] rows_states_i,

  // The write channels of those masters, side by side. Each has one id.
  output wire [MASTERS-1:0]             m_axi_awvalid_o,
  input  wire [MASTERS-1:0]             m_axi_awready_i,
  output wire [MASTERS*64-1:0]          m_axi_awaddr_o,
  output wire [MASTERS*8-1:0]           m_axi_awlen_o,
  output wire [MASTERS*3-1:0]           m_axi_awsize_o,
  output wire [MASTERS*2-1:0]           m_axi_awburst_o,
  output wire [MASTERS-1:0]             m_axi_wvalid_o,
  input  wire [MASTERS-1:0]             m_axi_wready_i,
  output wire [MASTERS*BEAT_BITS-1:0]   m_axi_wdata_o,
  output wire [MASTERS*BEAT_BITS/8-1:0] m_axi_wstrb_o,
  output wire [MASTERS-1:0]             m_axi_wlast_o,
  input  wire [MASTERS-1:0]             m_axi_bvalid_i,
  output wire [MASTERS-1:0]             m_axi_bready_o,
  input  wire [MASTERS*2-1:0]           m_axi_bresp_i
);
  localparam STREAMS = STATE_BITS > VARIABLE_BITS ? 3 : 2;

  if (VARIABLE_BITS > STATE_BITS) begin : g_bad_parts VARIABLE_BITS_must_be_part_of_the_state stop (); end

  wire [STREAMS-1:0]           wanted, has_room, burst_valid, burst_ready, beat_valid, beat_ready;
  wire [STREAMS*64-1:0]        addresses;
  wire [STREAMS*8-1:0]         lengths;
  wire [STREAMS*BEAT_BITS-1:0] beats;
  wire                         clear, answered;
  wire                         unused = &{1'b0, start_i, writes_i, addresses_i, beats_i};

  genvar s, i;
  for (s = 0; s < STREAMS; s = s + 1) begin : g_stream
    localparam BITS = s == 0 ? WORD_BITS : s == 1 ? VARIABLE_BITS : STATE_BITS - VARIABLE_BITS;

    wire [VERTICES*BITS-1:0] item;

    if (s == 0) begin : g_words
      assign item = rows_words_i;
    end else begin : g_part
      for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
        assign item[i*BITS+:BITS] = rows_states_i[i*STATE_BITS+(s-1)*VARIABLE_BITS+:BITS];
      end
    end

    em_stream_writer #(
      .WIDTH(VERTICES * BITS), .IN_FLIGHT(IN_FLIGHT + 1), .DEPTH(DEPTH), .BEAT_BITS(BEAT_BITS)
    ) writer (
      .clk_i(clk_i), .reset_i(clear), .start_i(start_i[s]),
      .address_i(addresses_i[s*64+:64]), .beats_i(beats_i[s*32+:32]), .wanted_o(wanted[s]),
      .has_room_o(has_room[s]), .item_valid_i(rows_valid_i && writes_i[s]), .item_data_i(item),
      .burst_valid_o(burst_valid[s]), .burst_ready_i(burst_ready[s]),
      .burst_address_o(addresses[s*64+:64]), .burst_length_o(lengths[s*8+:8]),
      .beat_valid_o(beat_valid[s]), .beat_ready_i(beat_ready[s]), .beat_data_o(beats[s*BEAT_BITS+:BEAT_BITS]));
  end

  em_write_port #(
    .STREAMS(STREAMS), .MASTERS(MASTERS), .ROUTES(ROUTES[2*STREAMS-1:0]), .BEAT_BITS(BEAT_BITS)
  ) port (
    .clk_i(clk_i), .bus_reset_i(bus_reset_i), .reset_i(reset_i),
    .clear_o(clear), .idle_o(answered), .error_o(error_o), .sent_o(sent_o),
    .burst_valid_i(burst_valid), .burst_ready_o(burst_ready), .burst_address_i(addresses), .burst_length_i(lengths),
    .beat_valid_i(beat_valid), .beat_ready_o(beat_ready), .beat_data_i(beats),
    .m_axi_awvalid_o(m_axi_awvalid_o), .m_axi_awready_i(m_axi_awready_i), .m_axi_awaddr_o(m_axi_awaddr_o),
    .m_axi_awlen_o(m_axi_awlen_o), .m_axi_awsize_o(m_axi_awsize_o), .m_axi_awburst_o(m_axi_awburst_o),
    .m_axi_wvalid_o(m_axi_wvalid_o), .m_axi_wready_i(m_axi_wready_i), .m_axi_wdata_o(m_axi_wdata_o),
    .m_axi_wstrb_o(m_axi_wstrb_o), .m_axi_wlast_o(m_axi_wlast_o),
    .m_axi_bvalid_i(m_axi_bvalid_i), .m_axi_bready_o(m_axi_bready_o), .m_axi_bresp_i(m_axi_bresp_i));

  always @(posedge clk_i) has_room_o <= &has_room;

  assign busy_o = wanted[1:0];
  assign idle_o = ~|wanted && answered;
endmodule
