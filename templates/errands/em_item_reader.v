// Reads an array in memory as a stream of items. Whatever follows the last in its beat is dropped.
module em_item_reader #(
  parameter WIDTH     = 32,  // Of an item: a power of two.
  parameter ENTRIES   = 1,   // How many of what count_i counts make an item: a power of two.
  parameter BURST     = 16,  // The most beats that one request asks for.
  parameter BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The array.
  input  wire        start_i,    // A pulse.
  input  wire [63:0] address_i,  // In bytes, at the start of a beat.
  input  wire [31:0] count_i,    // May be 0.
  output wire        idle_o,     // Falls after start_i, and rises once the last item has been taken.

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
  localparam [31:0] IN_BEAT = WIDTH < BEAT_BITS ? BEAT_BITS / WIDTH : 1, ROUNDING = ENTRIES - 1;
  localparam SPAN_SHIFT = WIDTH > BEAT_BITS ? $clog2(WIDTH / BEAT_BITS) : 0;

  if (WIDTH != 1 << $clog2(WIDTH)) begin : g_bad_width WIDTH_must_be_a_power_of_2 stop (); end

  reg  [63:0]      address_q;
  reg  [31:0]      left_q;
  reg              starts_q, reading_q, discards_q;
  wire             valid, ready;
  wire [WIDTH-1:0] item;
  wire             moves = reading_q && valid && ready;

  em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
    .clk_i(clk_i), .reset_i(reset_i), .start_i(starts_q), .address_i(address_q),
    .beats_i((left_q + IN_BEAT - 32'd1) >> $clog2(IN_BEAT) << SPAN_SHIFT),
    .burst_valid_o(request_valid_o), .burst_ready_i(request_ready_i),
    .burst_address_o(request_address_o), .burst_length_o(request_length_o));
  em_unpacker #(.WIDTH(WIDTH), .BEAT_BITS(BEAT_BITS)) unpacker (
    .clk_i(clk_i), .reset_i(reset_i), .discard_i(discards_q),
    .beat_valid_i(beat_valid_i), .beat_ready_o(beat_ready_o), .beat_data_i(beat_data_i),
    .item_valid_o(valid), .item_ready_i(reading_q && ready), .item_data_o(item));
  em_skid_buffer #(.WIDTH(WIDTH)) items (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(reading_q && valid), .in_ready_o(ready), .in_data_i(item),
    .out_valid_o(item_valid_o), .out_ready_i(item_ready_i), .out_data_o(item_data_o));

  always @(posedge clk_i) begin
    {starts_q, address_q} <= {start_i, address_i};
    discards_q <= moves && left_q == 32'd1;
    if (start_i) left_q <= (count_i + ROUNDING) >> $clog2(ENTRIES);
    if (starts_q) reading_q <= left_q != 32'd0;
    if (moves) {reading_q, left_q} <= {left_q != 32'd1, left_q - 32'd1};
    if (reset_i) {starts_q, reading_q, discards_q} <= 3'd0;
  end

  assign idle_o = !starts_q && !reading_q && !item_valid_o;
endmodule
