// Sends the values of this engine's vertices to every engine's source store. On chip they are the update's, a step at
// a time. Beyond it they are this engine's share of each tile, read from memory a row at a time, and sent once every
// engine has done with the half that the tile takes.
module em_source_loader #(
  parameter PIPELINES   = 4,    // Engines.
  parameter VERTICES    = 6,    // Vertex lanes.
  parameter GROUPS      = 2,    // Steps in a row of the source store.
  parameter SOURCE_BITS = 13,   // Of such a row.
  parameter VALUE_BITS  = 32,   // Of what neighbours read of a vertex.
  parameter WORD_BITS   = 32,   // Of a vertex's word in memory.
  parameter BEAT_BITS   = 512,  // Of the memory port.
  // These follow from the others.
  parameter STRIDE      = (VERTICES * WORD_BITS + 63) / 64 * 64
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep. The levels stand still while it runs.
  input  wire        start_i,         // A pulse.
  input  wire        partitioned_i,   // The graph is beyond the chip.
  input  wire        writes_cache_i,  // On chip: the update's values are a new generation.
  input  wire        half_i,          // On chip: the half that holds the old one.
  input  wire        in_place_i,      // On chip: the new one replaces it.
  input  wire        thin_i,          // On chip: steps are left out. Then GROUPS is a power of two.
  input  wire [63:0] address_i,       // Beyond it: the old one's place in memory.

  // Tiles.
  input  wire                 load_valid_i,
  output wire                 load_ready_o,
  input  wire [31:0]          load_first_beat_i,
  input  wire [15:0]          load_rows_i,  // A multiple of 8.
  input  wire [PIPELINES-1:0] released_i,   // As each em_line_sequencer gives it.

  // To and from an em_stream_reader.
  output reg                      fetch_o,
  output reg  [63:0]              fetch_address_o,
  output reg  [31:0]              fetch_beats_o,
  input  wire                     row_valid_i,
  output reg                      row_ready_o,
  input  wire [GROUPS*STRIDE-1:0] row_data_i,

  input  wire                           value_valid_i,
  input  wire [31:0]                    value_step_i,
  input  wire [VERTICES*VALUE_BITS-1:0] value_values_i,

  // As em_source_store takes them.
  output reg                                   write_valid_o,
  output reg  [SOURCE_BITS-1:0]                write_row_o,
  output reg                                   write_half_o,
  output reg  [GROUPS-1:0]                     write_enables_o,
  output wire [GROUPS*VERTICES*VALUE_BITS-1:0] write_values_o,
  output reg                                   write_last_o
);
  localparam integer BEATS_OF_8_ROWS = 8 * GROUPS * STRIDE / BEAT_BITS;
  localparam BEAT_SHIFT = $clog2(BEAT_BITS / 8);
  localparam [GROUPS-1:0] FIRST_GROUP = 1;

  if (WORD_BITS < VALUE_BITS) begin : g_bad_word WORD_BITS_is_too_small stop (); end

  reg                   loading_q, tile_half_q;
  reg [15:0]            rows_left_q;
  reg [SOURCE_BITS-1:0] row_q;
  reg [GROUPS-1:0]      group_q;  // One bit is set.

  wire is_released;
  wire accepts = load_valid_i && load_ready_o;
  wire begins = loading_q && !row_ready_o && is_released;
  wire sends_row = row_valid_i && row_ready_o;
  wire ends_tile = sends_row && rows_left_q == 16'd1;
  wire sends_step = value_valid_i && writes_cache_i && !partitioned_i;
  wire unused = &{1'b0, row_data_i, value_step_i};

  wire [31:0] beats;

  em_scale #(.FACTOR(BEATS_OF_8_ROWS)) scale (.value_i({19'd0, load_rows_i[15:3]}), .product_o(beats));
  em_barrier #(.MEMBERS(PIPELINES)) half (
    .clk_i(clk_i), .reset_i(reset_i), .arrives_i(released_i), .open_o(is_released), .passes_i(begins));

  always @(posedge clk_i) begin
    fetch_o         <= accepts;
    fetch_address_o <= address_i + ({32'd0, load_first_beat_i} << BEAT_SHIFT);
    fetch_beats_o   <= beats;

    if (accepts) {loading_q, rows_left_q} <= {1'b1, load_rows_i};
    if (begins) row_ready_o <= 1'b1;
    if (sends_row) rows_left_q <= rows_left_q - 16'd1;
    if (sends_step) group_q <= group_q[GROUPS-1] ? FIRST_GROUP : group_q << 1;
    if (sends_row || (sends_step && group_q[GROUPS-1])) row_q <= row_q + 1'b1;
    if (ends_tile) {loading_q, row_ready_o, tile_half_q, row_q} <= {2'b00, !tile_half_q, {SOURCE_BITS{1'b0}}};
    if (start_i) {tile_half_q, row_q, group_q} <= {{(SOURCE_BITS + 1){1'b0}}, FIRST_GROUP};

    write_valid_o   <= sends_row || sends_step;
    write_row_o     <= thin_i ? value_step_i[$clog2(GROUPS)+:SOURCE_BITS] : row_q;
    write_half_o    <= partitioned_i ? tile_half_q : half_i == in_place_i;
    write_enables_o <= partitioned_i ? {GROUPS{1'b1}} : thin_i ? FIRST_GROUP << (value_step_i & (GROUPS - 1)) : group_q;
    write_last_o    <= ends_tile;
    if (reset_i) {loading_q, row_ready_o, fetch_o, write_valid_o} <= 4'd0;
  end

  genvar i;
  for (i = 0; i < GROUPS * VERTICES; i = i + 1) begin : g_value
    reg [VALUE_BITS-1:0] value_q;
    always @(posedge clk_i) begin
      value_q <= partitioned_i ? row_data_i[i/VERTICES*STRIDE+i%VERTICES*WORD_BITS+:VALUE_BITS]
                               : value_values_i[i%VERTICES*VALUE_BITS+:VALUE_BITS];
    end
    assign write_values_o[i*VALUE_BITS+:VALUE_BITS] = value_q;
  end

  assign load_ready_o = !loading_q;
endmodule
