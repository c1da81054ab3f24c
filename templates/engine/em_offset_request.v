// Module 2. Asks for what memory holds of the block's vertices, in three streams: their offsets, their words and their
// states. The requests run ahead of the vertices, so no vertex waits in a buffer for the memory.
module em_offset_request #(
  parameter VERTICES   = 4,   // Vertex lanes.
  parameter STATE_BITS = 32,  // Of a vertex's own properties.
  parameter BURST      = 16,  // The most beats that one request asks for.
  parameter BEAT_BITS  = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // What to fetch.
  input  wire            fetch_i,      // A pulse that starts the three ranges.
  input  wire            flush_i,      // Abandons them.
  input  wire [3*64-1:0] addresses_i,  // Where each range begins.
  input  wire [3*32-1:0] beats_i,      // How long each is.

  // Rows.
  input  wire                           in_valid_i,
  output wire                           in_ready_o,
  input  wire                           in_last_i,    // Set on the block's last item.
  input  wire [VERTICES*32-1:0]         in_slots_i,   // Each vertex lane's slot.
  input  wire [VERTICES*STATE_BITS-1:0] in_states_i,  // Each vertex's properties.

  // The same rows, in the same cycle.
  output wire                           out_valid_o,
  input  wire                           out_ready_i,
  output wire                           out_last_o,
  output wire [VERTICES*32-1:0]         out_slots_o,
  output wire [VERTICES*STATE_BITS-1:0] out_states_o,

  // The three streams' requests.
  output wire [2:0]      request_valid_o,
  input  wire [2:0]      request_ready_i,
  output wire [3*64-1:0] request_address_o,  // In bytes.
  output wire [3*8-1:0]  request_length_o    // The beats, less one, as in AXI.
);
  genvar s;
  for (s = 0; s < 3; s = s + 1) begin : g_stream
    em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
      .clk_i(clk_i), .reset_i(reset_i || flush_i), .start_i(fetch_i),
      .address_i(addresses_i[s*64+:64]), .beats_i(beats_i[s*32+:32]),
      .burst_valid_o(request_valid_o[s]), .burst_ready_i(request_ready_i[s]),
      .burst_address_o(request_address_o[s*64+:64]), .burst_length_o(request_length_o[s*8+:8]));
  end

  assign {out_valid_o, in_ready_o} = {in_valid_i, out_ready_i};
  assign {out_last_o, out_slots_o, out_states_o} = {in_last_i, in_slots_i, in_states_i};
endmodule
