// Walks the engine's slots, VERTICES a step, in every sweep. The host describes them as runs of like steps. A tile's
// first step waits until all its terms have landed, and its last frees the buffer for a later tile. In a thin sweep
// the runs come from em_visit_runs instead, and each says where it begins.
module em_drain #(
  parameter VERTICES      = 6,   // Vertex lanes.
  parameter GROUPS        = 8,   // Steps in a row of accumulators.
  parameter TILE_BITS     = 13,  // Of such a row.
  parameter WORD_BITS     = 32,  // Of a vertex's word in memory.
  parameter STATE_BITS    = 64,  // Of a vertex's own properties.
  parameter VARIABLE_BITS = 32,  // The low bits of those, which sweeps change.
  // These follow from the others.
  parameter CONSTANT_BITS = STATE_BITS > VARIABLE_BITS ? STATE_BITS - VARIABLE_BITS : 1
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep. The levels stand still while it runs.
  input  wire       start_i,        // A pulse.
  input  wire       reads_edges_i,  // Else no tile is waited for, and the accumulators are only cleared.
  input  wire [7:0] tiles_i,        // The same goes for the tiles after so many; 0 for none.
  input  wire [2:0] reads_i,        // Which of the words, variables and constants come from memory. The rest are zero.
  input  wire       thin_i,

  // The others.
  input  wire       has_room_i,  // The writer can take another step, after those on their way.
  input  wire       yields_i,    // The lines need the memory more.
  input  wire       landed_i,    // As em_accumulators gives it.
  output reg  [1:0] freed_o,     // A pulse for each buffer, once it has been drained.

  // Runs.
  input  wire                run_valid_i,
  output wire                run_ready_o,
  input  wire [10:0]         run_steps_i,     // 0 for padding.
  input  wire                run_buffered_i,  // Its slots have accumulators.
  input  wire                run_buffer_i,    // In this buffer.
  input  wire                run_opens_i,     // It begins a tile.
  input  wire                run_closes_i,    // It ends one.
  input  wire                run_last_i,      // It ends the sweep.
  input  wire [VERTICES-1:0] run_ends_i,      // The lanes that hold a vertex, and not just a piece of one, or nothing.
  input  wire [31:0]         first_step_i,    // In a thin sweep: the run's.
  input  wire [31:0]         first_place_i,   // That step's row of accumulators times GROUPS, plus its group.

  // Each step's data from memory.
  input  wire                              words_valid_i,
  output wire                              words_ready_o,
  input  wire [VERTICES*WORD_BITS-1:0]     words_data_i,
  input  wire                              variables_valid_i,
  output wire                              variables_ready_o,
  input  wire [VERTICES*VARIABLE_BITS-1:0] variables_data_i,
  input  wire                              constants_valid_i,
  output wire                              constants_ready_o,
  input  wire [VERTICES*CONSTANT_BITS-1:0] constants_data_i,

  // Each step, for em_accumulators, which explains it.
  output reg                  drain_valid_o,
  output reg                  drain_buffered_o,
  output reg                  drain_buffer_o,
  output reg  [TILE_BITS-1:0] drain_row_o,
  output reg  [5:0]           drain_group_o,
  output reg  [VERTICES-1:0]  drain_keeps_o,

  // And in the same cycle, for the update.
  output wire                           steps_valid_o,
  output reg  [VERTICES-1:0]            steps_ends_o,
  output reg                            steps_last_o,
  output reg  [31:0]                    steps_step_o,  // Its number.
  output wire [VERTICES*32-1:0]         steps_words_o,
  output wire [VERTICES*STATE_BITS-1:0] steps_states_o
);
  localparam integer LAST_GROUP = GROUPS - 1;

  if (VARIABLE_BITS > STATE_BITS) begin : g_bad_parts VARIABLE_BITS_must_be_part_of_the_state stop (); end

  reg                 running_q, begun_q, waits_q;
  reg [10:0]          step_q;  // Of the run, from 1.
  reg [31:0]          number_q;
  reg [7:0]           tiles_left_q;
  reg [TILE_BITS-1:0] row_q;
  reg [5:0]           group_q;

  wire tile_has_landed;
  wire is_padding = run_steps_i == 11'd0;
  wire is_final = step_q == run_steps_i;
  wire opens = waits_q && run_opens_i && !begun_q;
  wire has_data = &({constants_valid_i, variables_valid_i, words_valid_i} | ~reads_i);
  wire steps = running_q && run_valid_i && !is_padding && (!opens || tile_has_landed) && has_data && has_room_i &&
               !yields_i;
  wire closes = steps && is_final && run_closes_i;
  wire jumps = thin_i && !begun_q;

  wire [31:0]          number = jumps ? first_step_i : number_q;
  wire [TILE_BITS-1:0] row = jumps ? first_place_i[$clog2(GROUPS)+:TILE_BITS] : row_q;
  wire [5:0]           group = jumps ? first_place_i[5:0] & LAST_GROUP[5:0] : group_q;

  em_barrier #(.MEMBERS(1)) tile (
    .clk_i(clk_i), .reset_i(reset_i), .arrives_i(landed_i), .open_o(tile_has_landed), .passes_i(steps && opens));

  always @(posedge clk_i) begin
    if (steps) {begun_q, step_q} <= is_final ? 12'd1 : {1'b1, step_q + 11'd1};
    if (steps) number_q <= number + 32'd1;
    if (steps && run_buffered_i) {row_q, group_q} <= group == LAST_GROUP[5:0] ? {row + 1'b1, 6'd0} : {row, group + 6'd1};
    if (closes || start_i) {row_q, group_q} <= {(TILE_BITS + 6){1'b0}};
    if (closes && tiles_left_q != 8'd0) {waits_q, tiles_left_q} <= {waits_q && tiles_left_q != 8'd1, tiles_left_q - 8'd1};
    if (start_i) {waits_q, tiles_left_q, number_q} <= {reads_edges_i, tiles_i, 32'd0};
    running_q <= start_i || (running_q && !(steps && is_final && run_last_i));
    freed_o   <= closes ? {run_buffer_i, !run_buffer_i} : 2'b00;

    drain_valid_o <= steps;
    {drain_buffered_o, drain_buffer_o, drain_row_o, drain_group_o} <= {run_buffered_i, run_buffer_i, row, group};
    drain_keeps_o <= reads_edges_i ? ~run_ends_i : {VERTICES{1'b0}};
    {steps_ends_o, steps_last_o, steps_step_o} <= {run_ends_i, run_last_i && is_final, number};
    if (reset_i) {running_q, drain_valid_o, begun_q, step_q} <= 14'd1;
  end

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    reg  [31:0]                            word_q;
    reg  [VARIABLE_BITS-1:0]               variables_q;
    reg  [CONSTANT_BITS-1:0]               constants_q;
    wire [CONSTANT_BITS+VARIABLE_BITS-1:0] state = {constants_q, variables_q};
    wire                                   unused = &{1'b0, state};

    always @(posedge clk_i) begin
      word_q      <= words_data_i[i*WORD_BITS+:32];
      variables_q <= reads_i[1] ? variables_data_i[i*VARIABLE_BITS+:VARIABLE_BITS] : {VARIABLE_BITS{1'b0}};
      constants_q <= reads_i[2] ? constants_data_i[i*CONSTANT_BITS+:CONSTANT_BITS] : {CONSTANT_BITS{1'b0}};
    end

    assign steps_words_o[i*32+:32]                  = word_q;
    assign steps_states_o[i*STATE_BITS+:STATE_BITS] = state[STATE_BITS-1:0];
  end

  wire unused = &{1'b0, words_data_i, first_place_i};

  assign {constants_ready_o, variables_ready_o, words_ready_o} = steps ? reads_i : 3'd0;
  assign run_ready_o   = is_padding || (steps && is_final);
  assign steps_valid_o = drain_valid_o;
endmodule
