// What neighbours read of every vertex, in one bank for each edge lane. Its two halves hold two generations or, for a
// graph beyond the chip, two tiles.
//
// Each vertex lane of each engine writes GROUPS banks of its own, so writes never collide: bank
// (group * PIPELINES + engine) * VERTICES + lane.
module em_source_store #(
  parameter PIPELINES   = 4,     // Engines.
  parameter VERTICES    = 6,     // Vertex lanes of each.
  parameter GROUPS      = 2,     // Banks for each of those.
  parameter VALUE_BITS  = 32,    // Of what neighbours read of a vertex.
  parameter ROWS        = 8192,  // Of each half.
  parameter ULTRA       = 1,     // 1 for UltraRAM, 0 for block RAM.
  // These follow from the others.
  parameter SOURCE_BITS = $clog2(ROWS),
  parameter LANES       = PIPELINES * VERTICES * GROUPS
) (
  input  wire clk_i,

  // Reads.
  input  wire                         reads_valid_i,
  input  wire [LANES*SOURCE_BITS-1:0] reads_rows_i,  // Each bank's.
  input  wire                         reads_half_i,

  // Their answers, two cycles later.
  output reg                         values_valid_o,
  output wire [LANES*VALUE_BITS-1:0] values_values_o,

  // Each engine's writes.
  input  wire [PIPELINES-1:0]             write_valid_i,
  input  wire [PIPELINES*SOURCE_BITS-1:0] write_row_i,
  input  wire [PIPELINES-1:0]             write_half_i,
  input  wire [PIPELINES*GROUPS-1:0]      write_enables_i,  // The groups that are written.
  input  wire [LANES*VALUE_BITS-1:0]      write_values_i,   // For each group, each vertex lane's.
  input  wire [PIPELINES-1:0]             write_last_i,     // It ends the engine's share of a tile.
  output reg  [PIPELINES-1:0]             filled_o          // A pulse after such a write.
);
  if (ROWS < 2) begin : g_bad_rows ROWS_must_be_at_least_2 stop (); end

  reg reading_q;

  always @(posedge clk_i) begin
    {values_valid_o, reading_q} <= {reading_q, reads_valid_i};
    filled_o                    <= write_valid_i & write_last_i;
  end

  genvar b;
  for (b = 0; b < LANES; b = b + 1) begin : g_bank
    localparam ENGINE = b / VERTICES % PIPELINES, GROUP = ENGINE * GROUPS + b / (VERTICES * PIPELINES);
    em_ram #(.WIDTH(VALUE_BITS), .DEPTH(2 * ROWS), .ADDRESS_BITS(SOURCE_BITS + 1), .ULTRA(ULTRA)) ram (
      .clk_i(clk_i), .write_i(write_valid_i[ENGINE] && write_enables_i[GROUP]),
      .write_address_i({write_row_i[ENGINE*SOURCE_BITS+:SOURCE_BITS], write_half_i[ENGINE]}),
      .data_i(write_values_i[(GROUP*VERTICES+b%VERTICES)*VALUE_BITS+:VALUE_BITS]),
      .read_i(reads_valid_i), .read_address_i({reads_rows_i[b*SOURCE_BITS+:SOURCE_BITS], reads_half_i}),
      .advance_i(reading_q), .data_o(values_values_o[b*VALUE_BITS+:VALUE_BITS]));
  end
endmodule
