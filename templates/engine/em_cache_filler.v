// The way into the vertex cache. While a graph fits on chip it passes on module 17's writes. For a partitioned graph it
// instead reads the next partition's values from memory, beside the sweep of the current one.
module em_cache_filler #(
  parameter VERTICES   = 4,   // Vertex lanes.
  parameter SLOT_BITS  = 19,  // Of a vertex's place on chip.
  parameter VALUE_BITS = 32,  // Of what neighbours read of a vertex.
  parameter WORD_BITS  = 32,  // Of a vertex's word in memory.
  parameter BURST      = 16,  // The most beats that one request asks for.
  parameter BEAT_BITS  = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The fill.
  input  wire        partitioned_i,  // The graph is larger than the chip.
  input  wire        start_i,        // A pulse.
  input  wire [63:0] address_i,      // Where the partition's values begin.
  input  wire [31:0] beats_i,        // How long they are.
  input  wire [31:0] rows_i,         // How many rows they make; at least 1.
  output wire        idle_o,         // The last of them has been passed on.

  // Requests for those values.
  output wire        request_valid_o,
  input  wire        request_ready_i,
  output wire [63:0] request_address_o,  // In bytes.
  output wire [7:0]  request_length_o,   // The beats, less one, as in AXI.

  // The values.
  input  wire                 beat_valid_i,
  output wire                 beat_ready_o,
  input  wire [BEAT_BITS-1:0] beat_data_i,

  // Module 17's writes.
  input  wire                           in_valid_i,
  input  wire [VERTICES-1:0]            in_enables_i,  // The lanes that write.
  input  wire [VERTICES*SLOT_BITS-1:0]  in_slots_i,    // Where each lane writes.
  input  wire [VERTICES*VALUE_BITS-1:0] in_values_i,   // What it writes.

  // The writes of either kind, a cycle later.
  output reg                            out_valid_o,
  output reg  [VERTICES-1:0]            out_enables_o,
  output reg  [VERTICES*SLOT_BITS-1:0]  out_slots_o,
  output reg  [VERTICES*VALUE_BITS-1:0] out_values_o
);
  if (VALUE_BITS > WORD_BITS) begin : g_bad_value_bits VALUE_BITS_must_not_exceed_WORD_BITS stop (); end

  reg         filling_q;
  reg  [31:0] row_q;
  wire        words_valid;
  wire [VERTICES*WORD_BITS-1:0] words;

  em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
    .clk_i(clk_i), .reset_i(reset_i), .start_i(start_i), .address_i(address_i), .beats_i(beats_i),
    .burst_valid_o(request_valid_o), .burst_ready_i(request_ready_i),
    .burst_address_o(request_address_o), .burst_length_o(request_length_o));
  em_unpacker #(.WIDTH(VERTICES * WORD_BITS), .BEAT_BITS(BEAT_BITS)) unpacker (
    .clk_i(clk_i), .reset_i(reset_i), .discard_i(start_i),
    .beat_valid_i(beat_valid_i), .beat_ready_o(beat_ready_o), .beat_data_i(beat_data_i),
    .item_valid_o(words_valid), .item_ready_i(filling_q), .item_data_o(words));

  wire fills = filling_q && words_valid;
  wire [SLOT_BITS-1:0] first_slot = row_q[SLOT_BITS-1:0] << $clog2(VERTICES);
  wire unused = &{1'b0, words};

  integer lane;
  always @(posedge clk_i) begin
    if (start_i) begin
      filling_q <= 1'b1;
      row_q     <= 32'd0;
    end else if (fills) begin
      filling_q <= row_q + 32'd1 != rows_i;
      row_q     <= row_q + 32'd1;
    end
    if (reset_i) filling_q <= 1'b0;

    out_valid_o <= partitioned_i ? fills : in_valid_i;
    if (!partitioned_i) begin
      {out_enables_o, out_slots_o, out_values_o} <= {in_enables_i, in_slots_i, in_values_i};
    end else begin
      for (lane = 0; lane < VERTICES; lane = lane + 1) begin
        out_enables_o[lane] <= 1'b1;
        out_slots_o[lane*SLOT_BITS+:SLOT_BITS] <= first_slot | lane[SLOT_BITS-1:0];
        out_values_o[lane*VALUE_BITS+:VALUE_BITS] <= words[lane*WORD_BITS+:VALUE_BITS];
      end
    end
  end

  assign idle_o = !filling_q;
endmodule
