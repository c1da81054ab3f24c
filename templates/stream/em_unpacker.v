// Cuts memory beats into items, from bit 0 up. A beat holds the largest power of two of them that fits, or just one
// unless PACKED; a wider item takes whole beats.
module em_unpacker #(
  parameter WIDTH     = 32,  // Of an item.
  parameter PACKED    = 1,   // 0 if each item starts a beat.
  parameter BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,    // Synchronous; high between runs.
  input  wire discard_i,  // A pulse that drops what is left of a beat that has been begun.

  // Beats.
  input  wire                 beat_valid_i,
  output wire                 beat_ready_o,
  input  wire [BEAT_BITS-1:0] beat_data_i,

  // Items. One leaves in the cycle in which its last beat is offered.
  output wire             item_valid_o,
  input  wire             item_ready_i,
  output wire [WIDTH-1:0] item_data_o
);
  localparam ITEMS = 2 * WIDTH > BEAT_BITS || PACKED == 0 ? 1 : BEAT_BITS >> $clog2(WIDTH);
  localparam BEATS = (WIDTH + BEAT_BITS - 1) / BEAT_BITS;
  localparam integer LAST = ITEMS * BEATS - 1;
  localparam INDEX_BITS = LAST == 0 ? 1 : $clog2(LAST + 1);

  if (BEAT_BITS != 1 << $clog2(BEAT_BITS)) begin : g_bad_beat_bits BEAT_BITS_must_be_a_power_of_2 stop (); end

  reg  [INDEX_BITS-1:0] index_q;
  wire at_last = index_q == LAST[INDEX_BITS-1:0];
  wire step;
  wire wrap;

  always @(posedge clk_i) begin
    if (reset_i) index_q <= {INDEX_BITS{1'b0}};
    else if (step) index_q <= wrap ? {INDEX_BITS{1'b0}} : index_q + 1'b1;
  end

  genvar i;
  if (BEATS == 1) begin : g_split
    wire [WIDTH-1:0] items[0:ITEMS-1];
    for (i = 0; i < ITEMS; i = i + 1) begin : g_item
      assign items[i] = beat_data_i[i*WIDTH+:WIDTH];
    end
    assign step         = discard_i || (beat_valid_i && item_ready_i);
    assign wrap         = discard_i || at_last;
    assign beat_ready_o = discard_i ? |index_q : item_ready_i && at_last;
    assign item_valid_o = beat_valid_i;
    assign item_data_o  = items[ITEMS == 1 ? {INDEX_BITS{1'b0}} : index_q];
    wire unused = &{1'b0, beat_data_i};
  end else begin : g_gather
    reg  [LAST*BEAT_BITS-1:0]  earlier_q;
    wire [BEATS*BEAT_BITS-1:0] beats = {beat_data_i, earlier_q};
    always @(posedge clk_i) if (step) earlier_q <= beats[BEATS*BEAT_BITS-1:BEAT_BITS];
    assign step         = discard_i || (beat_valid_i && beat_ready_o);
    assign wrap         = discard_i || at_last;
    assign beat_ready_o = !at_last || item_ready_i;
    assign item_valid_o = beat_valid_i && at_last;
    assign item_data_o  = beats[WIDTH-1:0];
  end
endmodule
