// Leads the write channels of an AXI4 master from the engine's clock to the ports'.
module em_write_bridge #(
  parameter BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire bus_reset_i,     // The host's, in the engine's clock.
  input  wire port_clk_i,
  input  wire port_reset_n_i,  // The host's, in the ports' clock.

  // The writer's side, in the engine's clock.
  input  wire                   s_axi_awvalid_i,
  output wire                   s_axi_awready_o,
  input  wire [63:0]            s_axi_awaddr_i,
  input  wire [7:0]             s_axi_awlen_i,
  input  wire [2:0]             s_axi_awsize_i,
  input  wire [1:0]             s_axi_awburst_i,
  input  wire                   s_axi_wvalid_i,
  output wire                   s_axi_wready_o,
  input  wire [BEAT_BITS-1:0]   s_axi_wdata_i,
  input  wire [BEAT_BITS/8-1:0] s_axi_wstrb_i,
  input  wire                   s_axi_wlast_i,
  output wire                   s_axi_bvalid_o,
  input  wire                   s_axi_bready_i,
  output wire [1:0]             s_axi_bresp_o,

  // The memory's side, in the ports'.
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
  wire port_reset = !port_reset_n_i;

  em_crossing_fifo #(.WIDTH(77), .DEPTH(4)) addresses (
    .in_clk_i(clk_i), .in_reset_i(bus_reset_i), .out_clk_i(port_clk_i), .out_reset_i(port_reset),
    .in_valid_i(s_axi_awvalid_i), .in_ready_o(s_axi_awready_o),
    .in_data_i({s_axi_awburst_i, s_axi_awsize_i, s_axi_awlen_i, s_axi_awaddr_i}),
    .out_valid_o(m_axi_awvalid_o), .out_ready_i(m_axi_awready_i),
    .out_data_o({m_axi_awburst_o, m_axi_awsize_o, m_axi_awlen_o, m_axi_awaddr_o}));
  em_crossing_fifo #(.WIDTH(BEAT_BITS + BEAT_BITS / 8 + 1), .DEPTH(16)) beats (
    .in_clk_i(clk_i), .in_reset_i(bus_reset_i), .out_clk_i(port_clk_i), .out_reset_i(port_reset),
    .in_valid_i(s_axi_wvalid_i), .in_ready_o(s_axi_wready_o), .in_data_i({s_axi_wlast_i, s_axi_wstrb_i, s_axi_wdata_i}),
    .out_valid_o(m_axi_wvalid_o), .out_ready_i(m_axi_wready_i),
    .out_data_o({m_axi_wlast_o, m_axi_wstrb_o, m_axi_wdata_o}));
  em_crossing_fifo #(.WIDTH(2), .DEPTH(4)) responses (
    .in_clk_i(port_clk_i), .in_reset_i(port_reset), .out_clk_i(clk_i), .out_reset_i(bus_reset_i),
    .in_valid_i(m_axi_bvalid_i), .in_ready_o(m_axi_bready_o), .in_data_i(m_axi_bresp_i),
    .out_valid_o(s_axi_bvalid_o), .out_ready_i(s_axi_bready_i), .out_data_o(s_axi_bresp_o));
endmodule
