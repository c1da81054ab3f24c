// Serves the bursts of STREAMS writers, in turn, each on the write channels of its own AXI4 master or of a shared one. A
// writer offers a burst only when all its beats are at hand, so none holds up another.
module em_write_port #(
  parameter                 STREAMS   = 2,   // Writers.
  parameter                 MASTERS   = 1,   // Up to 4.
  parameter [2*STREAMS-1:0] ROUTES    = 0,   // Two bits for each writer: its master.
  parameter                 BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire bus_reset_i,  // The memory is reset too. Only this may cut a burst short.
  input  wire reset_i,      // Begins no more bursts, and clears error_o.

  // Status.
  output wire clear_o,  // A reset with no burst under way: the writers may drop what they hold.
  output wire idle_o,   // Every burst has been answered.
  output reg  error_o,  // One was answered with an error.
  output wire sent_o,   // A beat leaves in this cycle.

  // Each writer's bursts.
  input  wire [STREAMS-1:0]    burst_valid_i,
  output wire [STREAMS-1:0]    burst_ready_o,    // Only ever high with burst_valid_i.
  input  wire [STREAMS*64-1:0] burst_address_i,  // In bytes.
  input  wire [STREAMS*8-1:0]  burst_length_i,   // The beats, less one, as in AXI.

  // Their beats.
  input  wire [STREAMS-1:0]           beat_valid_i,
  output wire [STREAMS-1:0]           beat_ready_o,
  input  wire [STREAMS*BEAT_BITS-1:0] beat_data_i,

  // The write channels of those masters, side by side. Each has one id.
  output reg  [MASTERS-1:0]             m_axi_awvalid_o,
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
  localparam STREAM_BITS = $clog2(STREAMS);
  localparam integer BEAT_SHIFT = $clog2(BEAT_BITS / 8);
  localparam [MASTERS-1:0] FIRST_MASTER = 1;

  if (STREAMS < 2) begin : g_bad_streams STREAMS_must_be_at_least_2 stop (); end

  reg                    sending_q;
  reg  [STREAM_BITS-1:0] stream_q;
  reg  [7:0]             later_beats_q;
  reg  [71:0]            burst_q;
  reg  [15:0]            unanswered_q;

  wire [71:0]            bursts[0:STREAMS-1];
  wire [BEAT_BITS-1:0]   beats[0:STREAMS-1];
  wire [MASTERS-1:0]     routes[0:STREAMS-1];  // One bit is set.
  wire [STREAM_BITS-1:0] chosen;
  wire [71:0]            burst = bursts[chosen];
  wire                   has_room, offers, is_last;
  wire [MASTERS-1:0]     route;
  wire [BEAT_BITS-1:0]   beat;
  wire                   begins = |burst_valid_i && !sending_q && ~|m_axi_awvalid_o && !reset_i;
  wire                   moves = sending_q && beat_valid_i[stream_q] && has_room;

  em_next_turn #(.COUNT(STREAMS)) turn (.wanting_i(burst_valid_i), .last_i(stream_q), .next_o(chosen));

  genvar s;
  for (s = 0; s < STREAMS; s = s + 1) begin : g_stream
    localparam integer STREAM = s;
    assign bursts[s]        = {burst_length_i[s*8+:8], burst_address_i[s*64+:64]};
    assign beats[s]         = beat_data_i[s*BEAT_BITS+:BEAT_BITS];
    assign routes[s]        = FIRST_MASTER << ROUTES[2*s+:2];
    assign burst_ready_o[s] = begins && chosen == STREAM[STREAM_BITS-1:0];
    assign beat_ready_o[s]  = sending_q && has_room && stream_q == STREAM[STREAM_BITS-1:0];
  end

  reg [2:0] answers;
  reg       fails;
  integer   m;
  always @* begin
    {answers, fails} = 4'd0;
    for (m = 0; m < MASTERS; m = m + 1) begin
      answers = answers + {2'd0, m_axi_bvalid_i[m]};
      fails   = fails || (m_axi_bvalid_i[m] && m_axi_bresp_i[2*m+:2] != 2'b00);
    end
  end

  always @(posedge clk_i) begin
    if (begins) begin
      {sending_q, stream_q, later_beats_q, burst_q} <= {1'b1, chosen, burst[71:64], burst};
    end else if (moves) begin
      sending_q     <= later_beats_q != 8'd0;
      later_beats_q <= later_beats_q - 8'd1;
    end
    m_axi_awvalid_o <= begins ? routes[chosen] : m_axi_awvalid_o & ~m_axi_awready_i;
    unanswered_q    <= unanswered_q + {15'd0, begins} - {13'd0, answers};
    error_o         <= !reset_i && (error_o || fails);
    if (bus_reset_i) {m_axi_awvalid_o, sending_q, stream_q, unanswered_q} <= {(MASTERS + 17 + STREAM_BITS){1'b0}};
  end

  em_skid_buffer #(.WIDTH(MASTERS + BEAT_BITS + 1)) port (
    .clk_i(clk_i), .reset_i(bus_reset_i),
    .in_valid_i(moves), .in_ready_o(has_room), .in_data_i({routes[stream_q], later_beats_q == 8'd0, beats[stream_q]}),
    .out_valid_o(offers), .out_ready_i(sent_o), .out_data_o({route, is_last, beat}));

  assign clear_o         = bus_reset_i || (reset_i && !sending_q);
  assign idle_o          = unanswered_q == 16'd0;
  assign sent_o          = |(m_axi_wvalid_o & m_axi_wready_i);
  assign m_axi_awaddr_o  = {MASTERS{burst_q[63:0]}};
  assign m_axi_awlen_o   = {MASTERS{burst_q[71:64]}};
  assign m_axi_awsize_o  = {MASTERS{BEAT_SHIFT[2:0]}};
  assign m_axi_awburst_o = {MASTERS{2'b01}};
  assign m_axi_wvalid_o  = offers ? route : {MASTERS{1'b0}};
  assign m_axi_wdata_o   = {MASTERS{beat}};
  assign m_axi_wstrb_o   = {(MASTERS * BEAT_BITS / 8){1'b1}};
  assign m_axi_wlast_o   = {MASTERS{is_last}};
  assign m_axi_bready_o  = {MASTERS{1'b1}};
endmodule
