// Leads the read channels of an AXI4 master from the engine's clock to the ports'.
//
// What crosses back comes no faster than the engine's clock. So a second reader may ask for direct bursts, whose beats
// stay in the ports' clock: only the news that a burst has arrived crosses. The master's bursts go first.
module em_read_bridge #(
  parameter ADDRESSES = 8,   // That may be crossing to the ports' clock.
  parameter BEATS     = 32,  // That may be crossing back.
  parameter BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire bus_reset_i,     // The host's, in the engine's clock.
  input  wire port_clk_i,
  input  wire port_reset_n_i,  // The host's, in the ports' clock.

  // The direct reader, which has room for all that it asks for.
  input  wire                 direct_i,          // It asks for a burst.
  input  wire [71:0]          direct_burst_i,    // {the beats less one, the address}.
  output wire                 direct_taken_o,    // The burst is accepted in this cycle.
  output reg                  direct_arrived_o,  // A pulse, after the last beat of the oldest burst has been given.
  output reg                  direct_failed_o,   // With it: some beat was answered with an error.
  output wire                 port_valid_o,      // In the ports' clock: a direct beat is given.
  output reg  [BEAT_BITS-1:0] port_data_o,       // That beat.

  // The master's side, in the engine's clock.
  input  wire                 s_axi_arvalid_i,
  output wire                 s_axi_arready_o,
  input  wire [63:0]          s_axi_araddr_i,
  input  wire [7:0]           s_axi_arlen_i,
  input  wire [2:0]           s_axi_arsize_i,   // Always a whole beat.
  input  wire [1:0]           s_axi_arburst_i,  // Always INCR.
  output wire                 s_axi_rvalid_o,
  input  wire                 s_axi_rready_i,
  output wire [BEAT_BITS-1:0] s_axi_rdata_o,
  output wire [1:0]           s_axi_rresp_o,
  output wire                 s_axi_rlast_o,

  // The memory's side, in the ports'.
  output wire                 m_axi_arvalid_o,
  input  wire                 m_axi_arready_i,
  output wire [63:0]          m_axi_araddr_o,
  output wire [7:0]           m_axi_arlen_o,
  output wire [2:0]           m_axi_arsize_o,
  output wire [1:0]           m_axi_arburst_o,
  input  wire                 m_axi_rvalid_i,
  output wire                 m_axi_rready_o,
  input  wire [BEAT_BITS-1:0] m_axi_rdata_i,
  input  wire [1:0]           m_axi_rresp_i,
  input  wire                 m_axi_rlast_i
);
  localparam integer BEAT_SHIFT = $clog2(BEAT_BITS / 8);

  wire port_reset = !port_reset_n_i;
  wire asked, asked_direct, can_track, tracked, is_direct, has_room, crossed, crossed_direct;

  em_crossing_fifo #(.WIDTH(73), .DEPTH(ADDRESSES)) addresses (
    .in_clk_i(clk_i), .in_reset_i(bus_reset_i), .out_clk_i(port_clk_i), .out_reset_i(port_reset),
    .in_valid_i(s_axi_arvalid_i || direct_i), .in_ready_o(s_axi_arready_o),
    .in_data_i(s_axi_arvalid_i ? {1'b0, s_axi_arlen_i, s_axi_araddr_i} : {1'b1, direct_burst_i}),
    .out_valid_o(asked), .out_ready_i(can_track && m_axi_arready_i),
    .out_data_o({asked_direct, m_axi_arlen_o, m_axi_araddr_o}));

  reg        held_q, last_q;
  reg  [1:0] response_q, earlier_responses_q;
  wire       moves = held_q && tracked && has_room;
  wire [1:0] response = response_q | earlier_responses_q;

  // Bursts share one AXI id, so they are answered in this order.
  em_fifo #(.WIDTH(1), .DEPTH(64)) owners (
    .clk_i(port_clk_i), .reset_i(port_reset),
    .in_valid_i(asked && m_axi_arready_i), .in_ready_o(can_track), .in_data_i(asked_direct),
    .out_valid_o(tracked), .out_ready_i(moves && last_q), .out_data_o(is_direct));

  always @(posedge port_clk_i) begin
    if (m_axi_rready_o) begin
      {held_q, last_q, response_q} <= {m_axi_rvalid_i, m_axi_rlast_i, m_axi_rresp_i};
      port_data_o                  <= m_axi_rdata_i;
    end
    if (moves) earlier_responses_q <= last_q ? 2'b00 : response;
    if (port_reset) {held_q, earlier_responses_q} <= 3'd0;
  end

  em_crossing_fifo #(.WIDTH(BEAT_BITS + 4), .DEPTH(BEATS)) beats (
    .in_clk_i(port_clk_i), .in_reset_i(port_reset), .out_clk_i(clk_i), .out_reset_i(bus_reset_i),
    .in_valid_i(held_q && tracked && (last_q || !is_direct)), .in_ready_o(has_room),
    .in_data_i({is_direct, last_q, response, port_data_o}),
    .out_valid_o(crossed), .out_ready_i(crossed_direct || s_axi_rready_i),
    .out_data_o({crossed_direct, s_axi_rlast_o, s_axi_rresp_o, s_axi_rdata_o}));

  always @(posedge clk_i) begin
    direct_arrived_o <= crossed && crossed_direct;
    direct_failed_o  <= s_axi_rresp_o != 2'b00;
  end

  wire unused = &{1'b0, s_axi_arsize_i, s_axi_arburst_i};

  assign direct_taken_o  = direct_i && s_axi_arready_o && !s_axi_arvalid_i;
  assign port_valid_o    = moves && is_direct;
  assign s_axi_rvalid_o  = crossed && !crossed_direct;
  assign m_axi_arvalid_o = asked && can_track;
  assign m_axi_arsize_o  = BEAT_SHIFT[2:0];
  assign m_axi_arburst_o = 2'b01;
  assign m_axi_rready_o  = !held_q || (tracked && has_room);
endmodule
