// The end of a stream that comes from another die, through registers that cannot stall. It tells the sender to stop
// early enough to hold all that is then on its way.
module em_landing_buffer #(
  parameter WIDTH     = 1,  // Bits of an item.
  parameter REGISTERS = 2,  // Each way.
  parameter DEPTH     = 16  // A power of two. From 2 * REGISTERS + 6, it passes an item in every cycle.
) (
  input  wire             clk_i,
  input  wire             reset_i,  // Synchronous. It must last until the registers have emptied.

  input  wire             in_valid_i,  // An item arrives.
  input  wire [WIDTH-1:0] in_data_i,
  output reg              has_room_o,  // Another may be sent.

  // As em_fifo has them.
  output wire             out_valid_o,
  input  wire             out_ready_i,
  output wire [WIDTH-1:0] out_data_o
);
  localparam BITS = $clog2(DEPTH) + 1;
  localparam integer MOST_HELD = DEPTH - 2 * REGISTERS - 2;

  if (MOST_HELD < 0) begin : g_bad_depth DEPTH_must_hold_a_round_trip stop (); end

  reg  [BITS-1:0] held_q;
  wire            leaves = out_valid_o && out_ready_i;
  wire            unused_room;

  always @(posedge clk_i) begin
    if (in_valid_i != leaves) held_q <= in_valid_i ? held_q + 1'b1 : held_q - 1'b1;
    has_room_o <= held_q <= MOST_HELD[BITS-1:0];
    if (reset_i) {held_q, has_room_o} <= {(BITS + 1){1'b0}};
  end

  em_fifo #(.WIDTH(WIDTH), .DEPTH(DEPTH)) queue (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(in_valid_i), .in_ready_o(unused_room), .in_data_i(in_data_i),
    .out_valid_o(out_valid_o), .out_ready_i(out_ready_i), .out_data_o(out_data_o));
endmodule
