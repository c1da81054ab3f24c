// Reduces each lane's terms in RAM, with the user's Reduce, and gives the results to the drain: VERTICES banks a step.
module em_accumulators #(
  parameter                 LANES      = 48,    // Edge lanes.
  parameter                 VERTICES   = 6,     // Vertex lanes.
  parameter                 TERM_BITS  = 36,    // Of a term, and of an accumulator.
  parameter                 LATENCY    = 3,     // Of the combining kernel.
  parameter [TERM_BITS-1:0] IDENTITY   = 0,     // Of that kernel.
  parameter                 TILE_ROWS  = 8192,  // Of buffer 0.
  parameter                 SMALL_ROWS = 1024,  // Of buffer 1.
  parameter                 ULTRA      = 1,     // For buffer 0: 1 for UltraRAM, 0 for block RAM.
  // These follow from the others.
  parameter                 TILE_BITS  = $clog2(TILE_ROWS)
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // As em_line_process gives them.
  input  wire                       sums_valid_i,
  input  wire [LANES*TILE_BITS-1:0] sums_rows_i,
  input  wire [LANES-1:0]           sums_present_i,
  input  wire                       sums_buffer_i,
  input  wire                       sums_closes_i,
  input  wire                       terms_valid_i,
  input  wire [LANES*TERM_BITS-1:0] terms_terms_i,

  output wire landed_o,  // A pulse: two cycles from now, a tile's last terms will have been written.

  // The drain's steps.
  input  wire                 drain_valid_i,
  input  wire                 drain_buffered_i,  // Else the step's vertices have no edges, and no accumulators.
  input  wire                 drain_buffer_i,
  input  wire [TILE_BITS-1:0] drain_row_i,
  input  wire [5:0]           drain_group_i,     // Of banks.
  input  wire [VERTICES-1:0]  drain_keeps_i,     // For em_piece_join.

  // The same steps, three cycles later.
  output wire                          pieces_valid_o,
  output reg  [VERTICES*TERM_BITS-1:0] pieces_terms_o,
  output wire [VERTICES-1:0]           pieces_keeps_o
);
  localparam GROUPS = LANES / VERTICES, STEP_BITS = VERTICES * TERM_BITS;

  if (LANES % VERTICES != 0) begin : g_bad_lanes LANES_must_be_a_multiple_of_VERTICES stop (); end

  wire                       second, lands, drained_buffered, drained_second;
  wire [5:0]                 drained_group;
  reg  [TILE_BITS-1:0]       clear_row_q;
  wire [LANES*TERM_BITS-1:0] drained;
  wire [STEP_BITS-1:0]       step;

  em_delay #(.WIDTH(1), .DEPTH(2)) buffer_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(sums_buffer_i), .data_o(second));
  em_flag_delay #(.DEPTH(LATENCY)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(terms_valid_i), .flag_o(lands));
  em_flag_delay #(.DEPTH(LATENCY + 1)) tile_end (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(sums_valid_i && sums_closes_i), .flag_o(landed_o));

  em_delay #(.WIDTH(8), .DEPTH(2)) drain_delay (
    .clk_i(clk_i), .enable_i(1'b1),
    .data_i({drain_buffered_i, drain_buffer_i, drain_group_i}),
    .data_o({drained_buffered, drained_second, drained_group}));
  em_delay #(.WIDTH(VERTICES), .DEPTH(3)) keep_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(drain_keeps_i), .data_o(pieces_keeps_o));
  em_flag_delay #(.DEPTH(3)) drain_occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(drain_valid_i), .flag_o(pieces_valid_o));

  genvar g, i;
  for (g = 0; g < GROUPS; g = g + 1) begin : g_group
    localparam integer GROUP = g;
    wire       is_drained = drain_valid_i && drain_buffered_i && drain_group_i == GROUP[5:0];
    wire [1:0] drains = is_drained ? {drain_buffer_i, !drain_buffer_i} : 2'b00;
    reg  [1:0] clears_q;

    always @(posedge clk_i) clears_q <= drains;

    for (i = g * VERTICES; i < (g + 1) * VERTICES; i = i + 1) begin : g_lane
      em_accumulator_bank #(
        .TERM_BITS(TERM_BITS), .LATENCY(LATENCY), .IDENTITY(IDENTITY), .TILE_ROWS(TILE_ROWS), .SMALL_ROWS(SMALL_ROWS),
        .ULTRA(ULTRA)
      ) bank (
        .clk_i(clk_i), .reads_i(sums_valid_i && sums_present_i[i] ? {sums_buffer_i, !sums_buffer_i} : 2'b00),
        .read_row_i(sums_rows_i[i*TILE_BITS+:TILE_BITS]), .term_i(terms_terms_i[i*TERM_BITS+:TERM_BITS]),
        .second_i(second), .lands_i(lands), .drains_i(drains), .drain_row_i(drain_row_i), .clears_i(clears_q),
        .clear_row_i(clear_row_q), .drained_second_i(drained_second), .drained_o(drained[i*TERM_BITS+:TERM_BITS]));
    end
  end

  if (GROUPS == 1) begin : g_whole
    assign step = drained;
  end else begin : g_part
    em_multiplexer #(.WIDTH(STEP_BITS), .COUNT(GROUPS)) select (
      .index_i(drained_group[$clog2(GROUPS)-1:0]), .words_i(drained), .word_o(step));
  end

  wire unused = &{1'b0, drained_group};

  always @(posedge clk_i) begin
    clear_row_q    <= drain_row_i;
    pieces_terms_o <= drained_buffered ? step : {VERTICES{IDENTITY}};
  end
endmodule
