// Runs the user's Process in each lane, on the value that the butterfly brings and the edge's weight.
//
// If it also reads the destination, what it reads are the low bits of that vertex's own value. Lines of a special kind
// bring them before the tile's edges, and each lane keeps them in a RAM.
module em_line_process #(
  parameter LANES        = 48,    // Edge lanes.
  parameter VALUE_BITS   = 32,    // Of what neighbours read of a vertex.
  parameter OWN_BITS     = 1,     // Of what Process reads of the destination.
  parameter READS_VERTEX = 0,     // 1 if it reads any.
  parameter EDGE_BITS    = 1,     // Of a weight.
  parameter TERM_BITS    = 36,    // Of what Process gives and Reduce takes.
  parameter HELD_BITS    = 1,     // Of the kernel's invariants.
  parameter LATENCY      = 1,     // Of the kernel.
  parameter TILE_ROWS    = 8192,  // Of the larger buffer of accumulators.
  parameter ULTRA        = 1,     // 1 for UltraRAM, 0 for block RAM.
  parameter TARGET_LEAD  = 4,     // The cycles by which a line's targets come before its values.
  parameter WEIGHT_LEAD  = 7,     // Those by which its weights do.
  // These follow from the others.
  parameter TILE_BITS    = $clog2(TILE_ROWS)
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire [LANES*HELD_BITS-1:0] held_i,  // A copy of the invariants for each lane.

  // As em_line_decoder gives them.
  input  wire                       targets_valid_i,
  input  wire [LANES*TILE_BITS-1:0] targets_rows_i,
  input  wire [LANES-1:0]           targets_present_i,
  input  wire                       targets_own_i,
  input  wire                       targets_buffer_i,
  input  wire                       targets_closes_i,

  input  wire                       weighed_valid_i,
  input  wire [LANES*EDGE_BITS-1:0] weighed_weights_i,

  input  wire                        in_valid_i,
  input  wire [LANES*VALUE_BITS-1:0] in_values_i,

  // LATENCY cycles after the values.
  output wire                       terms_valid_o,
  output wire [LANES*TERM_BITS-1:0] terms_terms_o,

  // Two cycles before the terms, which is what reading an accumulator takes.
  output wire                       sums_valid_o,
  output wire [LANES*TILE_BITS-1:0] sums_rows_o,
  output wire [LANES-1:0]           sums_present_o,  // The lanes that have a term.
  output wire                       sums_buffer_o,
  output wire                       sums_closes_o
);
  if (TARGET_LEAD < 3) begin : g_bad_lead TARGET_LEAD_must_be_at_least_3 stop (); end
  if (OWN_BITS > VALUE_BITS) begin : g_bad_own OWN_BITS_must_be_part_of_the_value stop (); end

  wire [LANES*EDGE_BITS-1:0] weights;
  wire                       unused = weighed_valid_i;

  em_delay #(.WIDTH(LANES * EDGE_BITS), .DEPTH(WEIGHT_LEAD)) weight_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(weighed_weights_i), .data_o(weights));
  em_delay #(.WIDTH(LANES * (TILE_BITS + 1) + 2), .DEPTH(TARGET_LEAD + LATENCY - 2)) target_delay (
    .clk_i(clk_i), .enable_i(1'b1),
    .data_i({targets_buffer_i, targets_closes_i, targets_own_i ? {LANES{1'b0}} : targets_present_i, targets_rows_i}),
    .data_o({sums_buffer_o, sums_closes_o, sums_present_o, sums_rows_o}));
  em_flag_delay #(.DEPTH(TARGET_LEAD + LATENCY - 2)) sum_occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(targets_valid_i), .flag_o(sums_valid_o));
  em_flag_delay #(.DEPTH(LATENCY)) term_occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(in_valid_i), .flag_o(terms_valid_o));

  genvar i;
  for (i = 0; i < LANES; i = i + 1) begin : g_lane
    wire [VALUE_BITS-1:0] value = in_values_i[i*VALUE_BITS+:VALUE_BITS];
    wire [OWN_BITS-1:0]   own;

    if (READS_VERTEX == 0) begin : g_none
      assign own = {OWN_BITS{1'b0}};
    end else begin : g_own
      wire [TILE_BITS-1:0] read_row, write_row;
      wire                 will_write, writes;
      em_delay #(.WIDTH(TILE_BITS + 1), .DEPTH(TARGET_LEAD - 2)) until_read (
        .clk_i(clk_i), .enable_i(1'b1),
        .data_i({targets_own_i && targets_present_i[i], targets_rows_i[i*TILE_BITS+:TILE_BITS]}),
        .data_o({will_write, read_row}));
      em_delay #(.WIDTH(TILE_BITS + 1), .DEPTH(2)) until_write (
        .clk_i(clk_i), .enable_i(1'b1), .data_i({will_write, read_row}), .data_o({writes, write_row}));
      em_ram #(.WIDTH(OWN_BITS), .DEPTH(TILE_ROWS), .ADDRESS_BITS(TILE_BITS), .ULTRA(ULTRA)) ram (
        .clk_i(clk_i), .write_i(in_valid_i && writes), .write_address_i(write_row), .data_i(value[OWN_BITS-1:0]),
        .read_i(1'b1), .read_address_i(read_row), .advance_i(1'b1), .data_o(own));
    end

    edgemill_process kernel (
      .clk_i(clk_i), .enable_i(1'b1), .held_i(held_i[i*HELD_BITS+:HELD_BITS]), .vertex_i(own),
      .edge_i(weights[i*EDGE_BITS+:EDGE_BITS]), .neighbor_i(value), .term_o(terms_terms_o[i*TERM_BITS+:TERM_BITS]));
  end
endmodule
