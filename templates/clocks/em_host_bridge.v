// Leads the host's AXI4-Lite port and the interrupt between the ports' clock and the engine's.
module em_host_bridge (
  input  wire clk_i,
  input  wire reset_i,         // The host's, in the engine's clock.
  input  wire port_clk_i,
  input  wire port_reset_n_i,  // The host's, in the ports' clock.

  // The host's side, in the ports' clock.
  input  wire        s_axi_awvalid_i,
  output wire        s_axi_awready_o,
  input  wire [15:0] s_axi_awaddr_i,
  input  wire        s_axi_wvalid_i,
  output wire        s_axi_wready_o,
  input  wire [31:0] s_axi_wdata_i,
  input  wire [3:0]  s_axi_wstrb_i,
  output wire        s_axi_bvalid_o,
  input  wire        s_axi_bready_i,
  output wire [1:0]  s_axi_bresp_o,
  input  wire        s_axi_arvalid_i,
  output wire        s_axi_arready_o,
  input  wire [15:0] s_axi_araddr_i,
  output wire        s_axi_rvalid_o,
  input  wire        s_axi_rready_i,
  output wire [31:0] s_axi_rdata_o,
  output wire [1:0]  s_axi_rresp_o,
  output wire        interrupt_o,

  // The control port's side, in the engine's.
  output wire        m_axi_awvalid_o,
  input  wire        m_axi_awready_i,
  output wire [15:0] m_axi_awaddr_o,
  output wire        m_axi_wvalid_o,
  input  wire        m_axi_wready_i,
  output wire [31:0] m_axi_wdata_o,
  output wire [3:0]  m_axi_wstrb_o,
  input  wire        m_axi_bvalid_i,
  output wire        m_axi_bready_o,
  input  wire [1:0]  m_axi_bresp_i,
  output wire        m_axi_arvalid_o,
  input  wire        m_axi_arready_i,
  output wire [15:0] m_axi_araddr_o,
  input  wire        m_axi_rvalid_i,
  output wire        m_axi_rready_o,
  input  wire [31:0] m_axi_rdata_i,
  input  wire [1:0]  m_axi_rresp_i,
  input  wire        engine_interrupt_i
);
  wire port_reset = !port_reset_n_i;

  em_crossing_fifo #(.WIDTH(16), .DEPTH(4)) write_addresses (
    .in_clk_i(port_clk_i), .in_reset_i(port_reset), .out_clk_i(clk_i), .out_reset_i(reset_i),
    .in_valid_i(s_axi_awvalid_i), .in_ready_o(s_axi_awready_o), .in_data_i(s_axi_awaddr_i),
    .out_valid_o(m_axi_awvalid_o), .out_ready_i(m_axi_awready_i), .out_data_o(m_axi_awaddr_o));
  em_crossing_fifo #(.WIDTH(36), .DEPTH(4)) write_words (
    .in_clk_i(port_clk_i), .in_reset_i(port_reset), .out_clk_i(clk_i), .out_reset_i(reset_i),
    .in_valid_i(s_axi_wvalid_i), .in_ready_o(s_axi_wready_o), .in_data_i({s_axi_wstrb_i, s_axi_wdata_i}),
    .out_valid_o(m_axi_wvalid_o), .out_ready_i(m_axi_wready_i), .out_data_o({m_axi_wstrb_o, m_axi_wdata_o}));
  em_crossing_fifo #(.WIDTH(2), .DEPTH(4)) write_responses (
    .in_clk_i(clk_i), .in_reset_i(reset_i), .out_clk_i(port_clk_i), .out_reset_i(port_reset),
    .in_valid_i(m_axi_bvalid_i), .in_ready_o(m_axi_bready_o), .in_data_i(m_axi_bresp_i),
    .out_valid_o(s_axi_bvalid_o), .out_ready_i(s_axi_bready_i), .out_data_o(s_axi_bresp_o));
  em_crossing_fifo #(.WIDTH(16), .DEPTH(4)) read_addresses (
    .in_clk_i(port_clk_i), .in_reset_i(port_reset), .out_clk_i(clk_i), .out_reset_i(reset_i),
    .in_valid_i(s_axi_arvalid_i), .in_ready_o(s_axi_arready_o), .in_data_i(s_axi_araddr_i),
    .out_valid_o(m_axi_arvalid_o), .out_ready_i(m_axi_arready_i), .out_data_o(m_axi_araddr_o));
  em_crossing_fifo #(.WIDTH(34), .DEPTH(4)) read_words (
    .in_clk_i(clk_i), .in_reset_i(reset_i), .out_clk_i(port_clk_i), .out_reset_i(port_reset),
    .in_valid_i(m_axi_rvalid_i), .in_ready_o(m_axi_rready_o), .in_data_i({m_axi_rresp_i, m_axi_rdata_i}),
    .out_valid_o(s_axi_rvalid_o), .out_ready_i(s_axi_rready_i), .out_data_o({s_axi_rresp_o, s_axi_rdata_o}));

  em_synchroniser interrupt_crossing (.clk_i(port_clk_i), .data_i(engine_interrupt_i), .data_o(interrupt_o));
endmodule
