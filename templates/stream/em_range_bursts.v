// Covers a range of memory with bursts as em_burst_counter does: once or, if it REPEATS, over and over until a reset.
module em_range_bursts #(
  parameter REPEATS   = 1,   // 0 for once.
  parameter BURST     = 16,  // The most beats that one request asks for.
  parameter BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; forgets the range.

  input  wire        start_i,    // A pulse.
  input  wire [63:0] address_i,  // In bytes, at the start of a beat.
  input  wire [31:0] beats_i,    // May be 0.

  output wire        burst_valid_o,
  input  wire        burst_ready_i,
  output wire [63:0] burst_address_o,  // In bytes.
  output wire [7:0]  burst_length_o    // The beats, less one, as in AXI.
);
  reg        started_q;
  reg [63:0] address_q;
  reg [31:0] beats_q;

  always @(posedge clk_i) begin
    if (start_i) {address_q, beats_q} <= {address_i, beats_i};
    started_q <= !reset_i && (start_i || started_q);
  end

  em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) counter (
    .clk_i(clk_i), .reset_i(reset_i), .start_i(REPEATS != 0 ? started_q && !burst_valid_o : start_i),
    .address_i(REPEATS != 0 ? address_q : address_i), .beats_i(REPEATS != 0 ? beats_q : beats_i),
    .burst_valid_o(burst_valid_o), .burst_ready_i(burst_ready_i),
    .burst_address_o(burst_address_o), .burst_length_o(burst_length_o));
endmodule
