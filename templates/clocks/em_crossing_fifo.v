// A stream buffer between two clocks of any ratio and phase, with the handshake of em_fifo. Each side counts in Gray
// code, so that the other sees either its old count or its new one. The two resets must overlap by three cycles of the
// slower clock.
module em_crossing_fifo #(
  parameter WIDTH = 1,  // Bits of an item.
  parameter DEPTH = 16  // Items in the RAM. From 16, it passes one in every cycle of the slower clock.
) (
  input  wire             in_clk_i,
  input  wire             in_reset_i,   // Synchronous to in_clk_i.
  input  wire             in_valid_i,   // An item is offered.
  output reg              in_ready_o,   // The RAM has room.
  input  wire [WIDTH-1:0] in_data_i,    // The item offered.

  input  wire             out_clk_i,
  input  wire             out_reset_i,  // Synchronous to out_clk_i.
  output reg              out_valid_o,  // An item waits.
  input  wire             out_ready_i,  // The consumer takes it, if there is one.
  output reg  [WIDTH-1:0] out_data_o    // The oldest item, held until it is taken.
);
  localparam BITS = $clog2(DEPTH);

  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end
  if (DEPTH < 4 || DEPTH != 1 << BITS) begin : g_bad_depth DEPTH_must_be_a_power_of_two_from_4 stop (); end

  (* ram_style = "distributed" *) reg [WIDTH-1:0] entries[0:DEPTH-1];

  reg  [BITS:0] write_q, write_gray_q, read_q, read_gray_q;
  wire [BITS:0] seen_write_gray, seen_read_gray;
  wire [BITS:0] next_write = write_q + 1'b1, next_write_gray = next_write ^ (next_write >> 1);
  wire [BITS:0] next_read = read_q + 1'b1;
  // A count that is one lap ahead differs in its two highest bits alone.
  wire [BITS:0] full_gray = {~seen_read_gray[BITS-:2], seen_read_gray[BITS-2:0]};

  wire push = in_valid_i && in_ready_o;
  wire load = read_gray_q != seen_write_gray && (!out_valid_o || out_ready_i);

  em_synchroniser #(.WIDTH(BITS + 1)) writes (.clk_i(out_clk_i), .data_i(write_gray_q), .data_o(seen_write_gray));
  em_synchroniser #(.WIDTH(BITS + 1)) reads (.clk_i(in_clk_i), .data_i(read_gray_q), .data_o(seen_read_gray));

  always @(posedge in_clk_i) if (push) entries[write_q[BITS-1:0]] <= in_data_i;
  always @(posedge in_clk_i) begin
    if (in_reset_i) {write_q, write_gray_q} <= {(2 * BITS + 2){1'b0}};
    else if (push) {write_q, write_gray_q} <= {next_write, next_write_gray};
    in_ready_o <= !in_reset_i && (push ? next_write_gray != full_gray : write_gray_q != full_gray);
  end

  always @(posedge out_clk_i) if (load) out_data_o <= entries[read_q[BITS-1:0]];
  always @(posedge out_clk_i) begin
    if (out_reset_i) {read_q, read_gray_q} <= {(2 * BITS + 2){1'b0}};
    else if (load) {read_q, read_gray_q} <= {next_read, next_read ^ (next_read >> 1)};
    out_valid_o <= !out_reset_i && (load || (out_valid_o && !out_ready_i));
  end
endmodule
