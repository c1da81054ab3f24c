// One lane's accumulators, in two buffers. While terms are reduced into one, the other may be drained, which also
// clears it. Two terms for one row must lie LATENCY + 3 cycles apart or more, and so must a term and the row's drain.
module em_accumulator_bank #(
  parameter                 TERM_BITS  = 36,    // Of a term, and of an accumulator.
  parameter                 LATENCY    = 3,     // Of the combining kernel.
  parameter [TERM_BITS-1:0] IDENTITY   = 0,     // Of that kernel.
  parameter                 TILE_ROWS  = 8192,  // Of buffer 0.
  parameter                 SMALL_ROWS = 1024,  // Of buffer 1, which is block RAM.
  parameter                 ULTRA      = 1,     // For buffer 0: 1 for UltraRAM, 0 for block RAM.
  // These follow from the others.
  parameter                 TILE_BITS  = $clog2(TILE_ROWS)
) (
  input  wire clk_i,

  // Reducing.
  input  wire [1:0]           reads_i,     // The buffer, if any, for which a term comes in two cycles.
  input  wire [TILE_BITS-1:0] read_row_i,
  input  wire [TERM_BITS-1:0] term_i,
  input  wire                 second_i,    // With the term: it is for buffer 1.
  input  wire                 lands_i,     // LATENCY cycles after the term: the line is real.

  // Draining.
  input  wire [1:0]           drains_i,          // The buffer, if any, that is read.
  input  wire [TILE_BITS-1:0] drain_row_i,
  input  wire [1:0]           clears_i,          // The same a cycle later.
  input  wire [TILE_BITS-1:0] clear_row_i,
  input  wire                 drained_second_i,  // Another cycle later: it was buffer 1.
  output wire [TERM_BITS-1:0] drained_o          // Then, what the row held.
);
  if (SMALL_ROWS < 2 || SMALL_ROWS > TILE_ROWS) begin : g_bad_rows SMALL_ROWS_must_be_2_to_TILE_ROWS stop (); end

  wire [TERM_BITS-1:0] held[0:1];
  wire [TERM_BITS-1:0] sum;
  wire [TILE_BITS-1:0] sum_row;
  wire [1:0]           writes;

  edgemill_accumulate kernel (
    .clk_i(clk_i), .enable_i(1'b1), .left_i(held[second_i]), .right_i(term_i), .result_o(sum));
  em_delay #(.WIDTH(TILE_BITS + 2), .DEPTH(LATENCY + 2)) target_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i({reads_i, read_row_i}), .data_o({writes, sum_row}));

  genvar b;
  for (b = 0; b < 2; b = b + 1) begin : g_buffer
    localparam ROWS = b == 0 ? TILE_ROWS : SMALL_ROWS, BITS = $clog2(ROWS);
    em_ram #(.WIDTH(TERM_BITS), .DEPTH(ROWS), .ADDRESS_BITS(BITS), .ULTRA(b == 0 ? ULTRA : 0)) ram (
      .clk_i(clk_i), .write_i(clears_i[b] || (lands_i && writes[b])),
      .write_address_i(clears_i[b] ? clear_row_i[BITS-1:0] : sum_row[BITS-1:0]), .data_i(clears_i[b] ? IDENTITY : sum),
      .read_i(drains_i[b] || reads_i[b]), .read_address_i(drains_i[b] ? drain_row_i[BITS-1:0] : read_row_i[BITS-1:0]),
      .advance_i(1'b1), .data_o(held[b]));
  end

  assign drained_o = held[drained_second_i];
endmodule
