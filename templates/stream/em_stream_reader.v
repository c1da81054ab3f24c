// Reads a range of memory as a stream of items, which lie STRIDE bits apart and fill the range exactly.
module em_stream_reader #(
  parameter WIDTH     = 32,  // Of an item.
  parameter STRIDE    = 32,  // A multiple of 32.
  parameter REPEATS   = 0,   // 1 goes on from the range's start after its end.
  parameter BURST     = 16,  // The most beats that one request asks for.
  parameter BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire clear_i,  // Synchronous; forgets the range, and drops every item.

  // The range.
  input  wire        start_i,    // A pulse.
  input  wire [63:0] address_i,  // In bytes, at the start of a beat.
  input  wire [31:0] beats_i,    // May be 0.
  output wire        busy_o,     // Some burst of it has not yet been asked for. Else another may start.

  // To and from em_memory_controller.
  output wire                 request_valid_o,
  input  wire                 request_ready_i,
  output wire [63:0]          request_address_o,
  output wire [7:0]           request_length_o,
  input  wire                 beat_valid_i,
  output wire                 beat_ready_o,
  input  wire [BEAT_BITS-1:0] beat_data_i,

  // The items, from registers.
  output wire             item_valid_o,
  input  wire             item_ready_i,
  output wire [WIDTH-1:0] item_data_o
);
  if (WIDTH > STRIDE) begin : g_bad_stride STRIDE_must_be_at_least_WIDTH stop (); end

  wire              valid, ready;
  wire [STRIDE-1:0] padded;
  wire              unused = &{1'b0, padded};

  em_range_bursts #(.REPEATS(REPEATS), .BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
    .clk_i(clk_i), .reset_i(clear_i), .start_i(start_i), .address_i(address_i), .beats_i(beats_i),
    .burst_valid_o(request_valid_o), .burst_ready_i(request_ready_i),
    .burst_address_o(request_address_o), .burst_length_o(request_length_o));
  em_gearbox #(.IN_BITS(BEAT_BITS), .OUT_BITS(STRIDE)) gearbox (
    .clk_i(clk_i), .reset_i(clear_i), .in_valid_i(beat_valid_i), .in_ready_o(beat_ready_o), .in_data_i(beat_data_i),
    .out_valid_o(valid), .out_ready_i(ready), .out_data_o(padded));
  em_skid_buffer #(.WIDTH(WIDTH)) items (
    .clk_i(clk_i), .reset_i(clear_i), .in_valid_i(valid), .in_ready_o(ready), .in_data_i(padded[WIDTH-1:0]),
    .out_valid_o(item_valid_o), .out_ready_i(item_ready_i), .out_data_o(item_data_o));

  assign busy_o = request_valid_o;
endmodule
