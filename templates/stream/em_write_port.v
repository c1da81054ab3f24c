// Serves the bursts of STREAMS writers, in turn, on the write channels of an AXI4 master. A writer offers a burst only
// when all its beats are at hand, so none holds up another.
module em_write_port #(
  parameter STREAMS   = 2,   // Writers.
  parameter BEAT_BITS = 512  // Of the memory port.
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
  localparam STREAM_BITS = $clog2(STREAMS);
  localparam integer BEAT_SHIFT = $clog2(BEAT_BITS / 8);

  if (STREAMS < 2) begin : g_bad_streams STREAMS_must_be_at_least_2 stop (); end

  reg                    sending_q;
  reg  [STREAM_BITS-1:0] stream_q;
  reg  [7:0]             later_beats_q;
  reg  [15:0]            unanswered_q;

  wire [71:0]            bursts[0:STREAMS-1];
  wire [BEAT_BITS-1:0]   beats[0:STREAMS-1];
  wire [STREAM_BITS-1:0] chosen;
  wire [71:0]            burst = bursts[chosen];
  wire                   has_room;
  wire                   begins = |burst_valid_i && !sending_q && !m_axi_awvalid_o && !reset_i;
  wire                   moves = sending_q && beat_valid_i[stream_q] && has_room;

  em_next_turn #(.COUNT(STREAMS)) turn (.wanting_i(burst_valid_i), .last_i(stream_q), .next_o(chosen));

  genvar s;
  for (s = 0; s < STREAMS; s = s + 1) begin : g_stream
    localparam integer STREAM = s;
    assign bursts[s]        = {burst_length_i[s*8+:8], burst_address_i[s*64+:64]};
    assign beats[s]         = beat_data_i[s*BEAT_BITS+:BEAT_BITS];
    assign burst_ready_o[s] = begins && chosen == STREAM[STREAM_BITS-1:0];
    assign beat_ready_o[s]  = sending_q && has_room && stream_q == STREAM[STREAM_BITS-1:0];
  end

  always @(posedge clk_i) begin
    if (begins) begin
      {m_axi_awlen_o, m_axi_awaddr_o}      <= burst;
      {sending_q, stream_q, later_beats_q} <= {1'b1, chosen, burst[71:64]};
    end else if (moves) begin
      sending_q     <= later_beats_q != 8'd0;
      later_beats_q <= later_beats_q - 8'd1;
    end
    m_axi_awvalid_o <= begins || (m_axi_awvalid_o && !m_axi_awready_i);
    unanswered_q    <= unanswered_q + {15'd0, begins} - {15'd0, m_axi_bvalid_i};
    error_o         <= !reset_i && (error_o || (m_axi_bvalid_i && m_axi_bresp_i != 2'b00));
    if (bus_reset_i) {m_axi_awvalid_o, sending_q, stream_q, unanswered_q} <= {(18 + STREAM_BITS){1'b0}};
  end

  em_skid_buffer #(.WIDTH(BEAT_BITS + 1)) port (
    .clk_i(clk_i), .reset_i(bus_reset_i),
    .in_valid_i(moves), .in_ready_o(has_room), .in_data_i({later_beats_q == 8'd0, beats[stream_q]}),
    .out_valid_o(m_axi_wvalid_o), .out_ready_i(m_axi_wready_i), .out_data_o({m_axi_wlast_o, m_axi_wdata_o}));

  assign clear_o         = bus_reset_i || (reset_i && !sending_q);
  assign idle_o          = unanswered_q == 16'd0;
  assign sent_o          = m_axi_wvalid_o && m_axi_wready_i;
  assign m_axi_awsize_o  = BEAT_SHIFT[2:0];
  assign m_axi_awburst_o = 2'b01;
  assign m_axi_wstrb_o   = {(BEAT_BITS / 8){1'b1}};
  assign m_axi_bready_o  = 1'b1;
endmodule
