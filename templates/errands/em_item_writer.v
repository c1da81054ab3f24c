// Writes items that cannot wait to an array in memory, and fills the rest of its range with zeros.
module em_item_writer #(
  parameter WIDTH     = 32,   // Of an item: a power of two from 32.
  parameter IN_FLIGHT = 16,   // The most items that may still come once has_room_o has fallen.
  parameter DEPTH     = 512,  // Of the queue.
  parameter BEAT_BITS = 512   // Of the memory port.
) (
  input  wire clk_i,
  input  wire clear_i,  // From em_write_port; drops every item.

  // The array.
  input  wire        start_i,    // A pulse.
  input  wire [63:0] address_i,  // In bytes, at the start of a beat.
  input  wire [31:0] beats_i,    // Of the range.
  input  wire [31:0] count_i,    // The items that will come, unless end_i comes first.
  input  wire        end_i,      // A pulse, with the last item or after it.
  output wire        idle_o,     // Falls after start_i, and rises once the last burst has begun.

  // Items.
  output wire             has_room_o,
  input  wire             item_valid_i,
  input  wire [WIDTH-1:0] item_data_i,

  // For em_write_port.
  output wire                 burst_valid_o,
  input  wire                 burst_ready_i,
  output wire [63:0]          burst_address_o,
  output wire [7:0]           burst_length_o,
  output wire                 beat_valid_o,
  input  wire                 beat_ready_i,
  output wire [BEAT_BITS-1:0] beat_data_o
);
  if (WIDTH < 32 || WIDTH != 1 << $clog2(WIDTH)) begin : g_bad_width WIDTH_must_be_a_power_of_2_from_32 stop (); end

  localparam [WIDTH-1:0] ZEROS = 0;  // A replication of more than 8192 bits would draw a lint warning.

  reg  [31:0]      awaited_q, places_q;
  reg              valid_q;
  reg  [WIDTH-1:0] item_q;
  wire             wanted;
  wire             enters = item_valid_i || (awaited_q == 32'd0 && places_q != 32'd0 && has_room_o);
  wire [63:0]      places = {32'd0, beats_i} << $clog2(BEAT_BITS) >> $clog2(WIDTH);
  wire             unused = &{1'b0, places[63:32]};

  always @(posedge clk_i) begin
    valid_q <= enters;
    item_q  <= item_valid_i ? item_data_i : ZEROS;
    if (enters) places_q <= places_q - 32'd1;
    if (item_valid_i) awaited_q <= awaited_q - 32'd1;
    if (end_i) awaited_q <= 32'd0;
    if (start_i) {awaited_q, places_q} <= {count_i, places[31:0]};
    if (clear_i) {valid_q, places_q} <= 33'd0;
  end

  em_stream_writer #(
    .WIDTH(WIDTH), .STRIDE(WIDTH), .IN_FLIGHT(IN_FLIGHT + 2), .DEPTH(DEPTH), .BEAT_BITS(BEAT_BITS)
  ) writer (
    .clk_i(clk_i), .reset_i(clear_i), .start_i(start_i), .address_i(address_i), .beats_i(beats_i), .wanted_o(wanted),
    .has_room_o(has_room_o), .item_valid_i(valid_q), .item_data_i(item_q),
    .burst_valid_o(burst_valid_o), .burst_ready_i(burst_ready_i),
    .burst_address_o(burst_address_o), .burst_length_o(burst_length_o),
    .beat_valid_o(beat_valid_o), .beat_ready_i(beat_ready_i), .beat_data_o(beat_data_o));

  assign idle_o = !wanted;
endmodule
