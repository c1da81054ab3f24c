// Gathers items that cannot wait into the bursts of a range of memory, which they fill exactly, STRIDE bits apart.
module em_stream_writer #(
  parameter WIDTH     = 32,   // Of an item.
  parameter IN_FLIGHT = 64,   // The most items that may still come once has_room_o has fallen.
  parameter DEPTH     = 512,  // Of the queue.
  parameter BEAT_BITS = 512,  // Of the memory port.
  parameter STRIDE    = (WIDTH + 63) / 64 * 64  // A multiple of 32.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; forgets the range, and drops every item.

  // The range.
  input  wire        start_i,     // A pulse.
  input  wire [63:0] address_i,   // In bytes, at the start of a beat.
  input  wire [31:0] beats_i,
  output wire        wanted_o,    // Some burst of it has not yet begun.

  // Items.
  output reg              has_room_o,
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
  // As long as AXI allows, since each burst turns the memory's bus around.
  localparam BURST = 8 * 4096 / BEAT_BITS;
  localparam integer ITEM_WORDS = STRIDE / 32, MOST_QUEUED = DEPTH - IN_FLIGHT - 2;
  localparam BEAT_SHIFT = $clog2(BEAT_BITS / 32);

  if (MOST_QUEUED <= BURST) begin : g_bad_depth DEPTH_must_hold_a_burst_beside_those_IN_FLIGHT stop (); end

  wire [STRIDE:0] padded = {{(STRIDE + 1 - WIDTH){1'b0}}, item_data_i};
  wire            enters, leaves, unused_room;

  // The queue holds the wider of items and beats, so that both move at one a cycle.
  if (STRIDE <= BEAT_BITS) begin : g_beats
    wire [BEAT_BITS-1:0] beat;
    wire                 unused_ready;
    em_gearbox #(.IN_BITS(STRIDE), .OUT_BITS(BEAT_BITS)) gearbox (
      .clk_i(clk_i), .reset_i(reset_i),
      .in_valid_i(item_valid_i), .in_ready_o(unused_ready), .in_data_i(padded[STRIDE-1:0]),
      .out_valid_o(enters), .out_ready_i(1'b1), .out_data_o(beat));
    em_fifo #(.WIDTH(BEAT_BITS), .DEPTH(DEPTH)) queue (
      .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(enters), .in_ready_o(unused_room), .in_data_i(beat),
      .out_valid_o(beat_valid_o), .out_ready_i(beat_ready_i), .out_data_o(beat_data_o));
    assign leaves = beat_valid_o && beat_ready_i;
  end else begin : g_items
    wire [STRIDE-1:0] item;
    wire              valid, ready;
    em_fifo #(.WIDTH(STRIDE), .DEPTH(DEPTH)) queue (
      .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(enters), .in_ready_o(unused_room), .in_data_i(padded[STRIDE-1:0]),
      .out_valid_o(valid), .out_ready_i(ready), .out_data_o(item));
    em_gearbox #(.IN_BITS(STRIDE), .OUT_BITS(BEAT_BITS)) gearbox (
      .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(valid), .in_ready_o(ready), .in_data_i(item),
      .out_valid_o(beat_valid_o), .out_ready_i(beat_ready_i), .out_data_o(beat_data_o));
    assign {enters, leaves} = {item_valid_i, valid && ready};
  end

  em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) counter (
    .clk_i(clk_i), .reset_i(reset_i), .start_i(start_i), .address_i(address_i), .beats_i(beats_i),
    .burst_valid_o(wanted_o), .burst_ready_i(burst_ready_i),
    .burst_address_o(burst_address_o), .burst_length_o(burst_length_o));

  reg  [15:0] queued_q;
  reg  [23:0] unclaimed_q, burst_q;  // In words of 32 bits.
  reg         measured_q, enough_q;
  wire        unused = padded[STRIDE];

  always @(posedge clk_i) begin
    queued_q    <= queued_q + {15'd0, enters} - {15'd0, leaves};
    unclaimed_q <= unclaimed_q + (item_valid_i ? ITEM_WORDS[23:0] : 24'd0) - (burst_ready_i ? burst_q : 24'd0);
    burst_q     <= ({16'd0, burst_length_o} + 24'd1) << BEAT_SHIFT;
    measured_q  <= wanted_o && !burst_ready_i;
    enough_q    <= measured_q && !burst_ready_i && unclaimed_q >= burst_q;
    has_room_o  <= queued_q < MOST_QUEUED[15:0];
    if (reset_i) {queued_q, unclaimed_q} <= 40'd0;
  end

  assign burst_valid_o = enough_q && wanted_o;
endmodule
