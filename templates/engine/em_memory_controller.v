// Module 3. Serves the requests of STREAMS readers as AXI4 read bursts, in turn. Each stream has a queue of its own,
// and a burst is issued only when that queue has room for it, so one stream never holds up another.
module em_memory_controller #(
  parameter                  STREAMS   = 2,                 // Readers.
  parameter                  BURST     = 16,                // The most beats that one request asks for.
  parameter                  BEAT_BITS = 512,               // Of the memory port.
  parameter [16*STREAMS-1:0] DEPTHS    = {STREAMS{16'd64}}  // Of each stream's queue, in beats.
) (
  input  wire clk_i,
  input  wire bus_reset_i,  // The memory is reset too. Only this may cut a transfer short.
  input  wire reset_i,      // Empties the queues, drops what is still on its way, and clears error_o.
  input  wire flush_i,      // The same, but for error_o.

  // Status.
  output wire idle_o,       // Nothing is on its way.
  output reg  error_o,      // A read was answered with an error. No later beat is passed on.
  output wire received_o,   // A beat arrived in the cycle before.
  output wire held_back_o,  // A request waits for room in its queue, and the port has nothing to do.

  // Each stream's requests.
  input  wire [STREAMS-1:0]    request_valid_i,
  output wire [STREAMS-1:0]    request_ready_o,
  input  wire [STREAMS*64-1:0] request_address_i,  // In bytes.
  input  wire [STREAMS*8-1:0]  request_length_i,   // The beats, less one, as in AXI.

  // Each stream's beats, in the order in which they were asked for.
  output wire [STREAMS-1:0]           beat_valid_o,
  input  wire [STREAMS-1:0]           beat_ready_i,
  output wire [STREAMS*BEAT_BITS-1:0] beat_data_o,

  // The read channels of an AXI4 master with one id.
  output reg                  m_axi_arvalid_o,
  input  wire                 m_axi_arready_i,
  output reg  [63:0]          m_axi_araddr_o,
  output reg  [7:0]           m_axi_arlen_o,
  output wire [2:0]           m_axi_arsize_o,
  output wire [1:0]           m_axi_arburst_o,
  input  wire                 m_axi_rvalid_i,
  output wire                 m_axi_rready_o,
  input  wire [BEAT_BITS-1:0] m_axi_rdata_i,
  input  wire [1:0]           m_axi_rresp_i,
  input  wire                 m_axi_rlast_i
);
  localparam STREAM_BITS = STREAMS > 1 ? $clog2(STREAMS) : 1;
  localparam integer BEAT_SHIFT = $clog2(BEAT_BITS / 8);

  if (STREAMS < 1) begin : g_bad_streams STREAMS_must_be_at_least_1 stop (); end

  wire                   clear = reset_i || flush_i;
  wire [STREAMS-1:0]     eligible;
  reg  [STREAM_BITS-1:0] turn_q;
  wire [STREAM_BITS-1:0] turn_d;
  wire [71:0]            requests[0:STREAMS-1];
  wire                   can_track;
  wire                   can_issue = can_track && !m_axi_arvalid_o && !clear;
  wire                   issue = can_issue && eligible[turn_q];

  reg                    received_q;
  reg                    received_last_q;
  reg  [BEAT_BITS-1:0]   received_data_q;
  wire                   awaiting;
  wire [STREAM_BITS-1:0] owner;

  if (STREAMS > 1) begin : g_turns
    em_next_turn #(.COUNT(STREAMS)) turn (.wanting_i(eligible), .last_i(turn_q), .next_o(turn_d));
  end else begin : g_alone
    assign turn_d = 1'b0;
  end

  always @(posedge clk_i) begin
    if (can_issue || !eligible[turn_q]) turn_q <= turn_d;
    if (issue) {m_axi_arlen_o, m_axi_araddr_o} <= requests[turn_q];
    m_axi_arvalid_o <= issue || (m_axi_arvalid_o && !m_axi_arready_i);

    received_q      <= m_axi_rvalid_i;
    received_last_q <= m_axi_rlast_i;
    received_data_q <= m_axi_rdata_i;
    error_o         <= !reset_i && (error_o || (m_axi_rvalid_i && m_axi_rresp_i != 2'b00));

    if (bus_reset_i || reset_i) turn_q <= {STREAM_BITS{1'b0}};
    if (bus_reset_i) begin
      m_axi_arvalid_o <= 1'b0;
      received_q      <= 1'b0;
      error_o         <= 1'b0;
    end
  end

  // Bursts share one AXI id, so they are answered in this order.
  em_fifo #(.WIDTH(STREAM_BITS), .DEPTH(64)) owners (
    .clk_i(clk_i), .reset_i(bus_reset_i),
    .in_valid_i(issue), .in_ready_o(can_track), .in_data_i(turn_q),
    .out_valid_o(awaiting), .out_ready_i(received_q && received_last_q), .out_data_o(owner));

  genvar s;
  for (s = 0; s < STREAMS; s = s + 1) begin : g_stream
    localparam integer STREAM = s;
    localparam integer DEPTH = {16'd0, DEPTHS[16*s+:16]};
    localparam integer MOST_PROMISED = DEPTH - BURST;

    if (DEPTH < BURST) begin : g_bad_depth DEPTHS_must_each_hold_a_BURST stop (); end

    reg  [15:0] promised_q;
    reg         freed_q;
    wire [15:0] with_burst = promised_q + {8'd0, request_length_i[s*8+:8]} + {15'd0, !freed_q};
    wire        unused_room;

    always @(posedge clk_i) begin
      freed_q    <= !clear && beat_valid_o[s] && beat_ready_i[s];
      promised_q <= clear ? 16'd0 : request_ready_o[s] ? with_burst : promised_q - {15'd0, freed_q};
    end

    em_fifo #(.WIDTH(BEAT_BITS), .DEPTH(DEPTH)) queue (
      .clk_i(clk_i), .reset_i(clear),
      .in_valid_i(received_q && !error_o && owner == STREAM[STREAM_BITS-1:0]), .in_ready_o(unused_room),
      .in_data_i(received_data_q),
      .out_valid_o(beat_valid_o[s]), .out_ready_i(beat_ready_i[s]), .out_data_o(beat_data_o[s*BEAT_BITS+:BEAT_BITS]));

    assign requests[s]        = {request_length_i[s*8+:8], request_address_i[s*64+:64]};
    assign eligible[s]        = request_valid_i[s] && promised_q <= MOST_PROMISED[15:0];
    assign request_ready_o[s] = can_issue && turn_q == STREAM[STREAM_BITS-1:0] && eligible[s];
  end

  assign idle_o          = !awaiting && !m_axi_arvalid_o;
  assign received_o      = received_q;
  assign held_back_o     = !received_q && !awaiting && |request_valid_i;
  assign m_axi_arsize_o  = BEAT_SHIFT[2:0];
  assign m_axi_arburst_o = 2'b01;
  assign m_axi_rready_o  = 1'b1;
endmodule
