// Module 17. Runs the user's update on each vertex that ends in a step, and reduces the global terms. Its three streams
// leave together, LATENCY cycles after the step arrives.
module em_vertex_update #(
  parameter                  VERTICES      = 4,   // Vertex lanes.
  parameter                  SLOT_BITS     = 19,  // Of a vertex's place on chip.
  parameter                  STATE_BITS    = 32,  // Of a vertex's own properties.
  parameter                  WORD_BITS     = 32,  // Of a vertex's word in memory.
  parameter                  COLUMN_BITS   = 32,  // Of that word, when it is loaded or saved.
  parameter                  VALUE_BITS    = 32,  // Of what neighbours read of a vertex.
  parameter                  TERM_BITS     = 32,  // Of what Process gives and Reduce takes.
  parameter                  TOTAL_BITS    = 1,   // Of the global reductions together.
  parameter                  HELD_BITS     = 1,   // Of the kernel's invariants.
  parameter                  LATENCY       = 1,   // Of the update's kernel.
  parameter                  TOTAL_LATENCY = 1,   // Of the one that combines global terms.
  parameter [TOTAL_BITS-1:0] IDENTITY      = 0,   // Of the global reductions.
  parameter                  ENABLE_FANOUT = 2,   // Of each node of the clock enable's tree.
  parameter                  ENABLE_DELAY  = 0,   // That tree's levels; 0 for none.
  // These follow from the others.
  parameter                  VERTEX_BITS   = WORD_BITS + STATE_BITS + 32,
  parameter                  STATE_STRIDE  = (STATE_BITS + 31) / 32 * 32
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The block. The levels stand still while it runs.
  input  wire [VERTICES*HELD_BITS-1:0] held_i,       // A copy of the invariants for each lane.
  input  wire                          new_sweep_i,  // A pulse that restarts the global reductions.
  input  wire                          saves_i,      // The words are results.
  input  wire                          is_final_i,   // No later block adds to these vertices' reductions.

  // Its outcome.
  output wire                  done_o,     // A pulse once its last vertex is in total_o.
  output wire [TOTAL_BITS-1:0] total_o,    // The global reductions of the sweep so far.

  // Steps. A vertex is {word, state, slot}.
  input  wire                            in_valid_i,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,  // The vertex in each vertex lane.
  input  wire [VERTICES-1:0]             in_ends_i,      // The vertex has no edges in later lines.
  input  wire                            in_last_i,      // Set on the block's last item.
  input  wire [VERTICES*TERM_BITS-1:0]   in_reduced_i,   // The reduction of all the edges of each vertex that ends.

  // For the vertex store.
  output wire                           state_valid_o,
  output wire [VERTICES-1:0]            state_enables_o,  // The lanes that write.
  output wire [VERTICES*SLOT_BITS-1:0]  state_slots_o,    // Where each lane writes.
  output wire [VERTICES*STATE_BITS-1:0] state_states_o,   // What it writes.

  // For the vertex cache.
  output wire                           value_valid_o,
  output wire [VERTICES-1:0]            value_enables_o,  // The lanes that write.
  output wire [VERTICES*SLOT_BITS-1:0]  value_slots_o,    // Where each lane writes.
  output wire [VERTICES*VALUE_BITS-1:0] value_values_o,   // What it writes.

  // For memory.
  output wire                             rows_valid_o,
  output wire                             rows_last_o,    // Set on the block's last item.
  // A result being saved, a partial reduction for a later block, or else a value.
  output wire [VERTICES*WORD_BITS-1:0]    rows_words_o,
  output wire [VERTICES*STATE_STRIDE-1:0] rows_states_o,  // Each vertex's properties.
  output wire [VERTICES-1:0]              rows_ends_o     // The lanes that hold a finished vertex.
);
  if (WORD_BITS < COLUMN_BITS || WORD_BITS < VALUE_BITS || WORD_BITS < TERM_BITS) begin : g_bad_word
    WORD_BITS_is_too_small stop ();
  end

  wire                           valid, last;
  wire [VERTICES-1:0]            ends;
  wire [VERTICES*SLOT_BITS-1:0]  slots_early, slots;
  wire [VERTICES*TOTAL_BITS-1:0] terms;

  em_flag_delay #(.DEPTH(LATENCY)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(in_valid_i), .flag_o(valid));
  em_delay #(.WIDTH(VERTICES * (SLOT_BITS + 1) + 1), .DEPTH(LATENCY)) step_delay (
    .clk_i(clk_i), .enable_i(1'b1),
    .data_i({in_last_i, in_ends_i, slots_early}), .data_o({last, ends, slots}));

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    wire [WORD_BITS-1:0]   word;
    wire [STATE_BITS-1:0]  old_state, state;
    wire [VALUE_BITS-1:0]  value;
    wire [TERM_BITS-1:0]   partial;
    wire [COLUMN_BITS-1:0] saved;
    wire [31:0]            slot;

    assign {word, old_state, slot} = in_vertices_i[i*VERTEX_BITS+:VERTEX_BITS];

    edgemill_update kernel (
      .clk_i(clk_i), .enable_i(1'b1), .held_i(held_i[i*HELD_BITS+:HELD_BITS]), .vertex_i({old_state, slot}),
      .reduced_i(in_reduced_i[i*TERM_BITS+:TERM_BITS]), .carry_i(word[TERM_BITS-1:0]),
      .loaded_i(word[COLUMN_BITS-1:0]),
      .state_o(state), .value_o(value), .term_o(terms[i*TOTAL_BITS+:TOTAL_BITS]), .saved_o(saved),
      .partial_o(partial));

    reg [WORD_BITS-1:0]    next_word;
    reg [STATE_STRIDE-1:0] padded_state;
    always @* begin
      {next_word, padded_state} = {(WORD_BITS + STATE_STRIDE){1'b0}};
      padded_state[STATE_BITS-1:0] = state;
      if (saves_i) next_word[COLUMN_BITS-1:0] = saved;
      else if (is_final_i) next_word[VALUE_BITS-1:0] = value;
      else next_word[TERM_BITS-1:0] = partial;
    end

    wire unused = &{1'b0, word};

    assign slots_early[i*SLOT_BITS+:SLOT_BITS] = slot[SLOT_BITS-1:0];
    assign state_states_o[i*STATE_BITS+:STATE_BITS] = state;
    assign value_values_o[i*VALUE_BITS+:VALUE_BITS] = value;
    assign rows_words_o[i*WORD_BITS+:WORD_BITS] = next_word;
    assign rows_states_o[i*STATE_STRIDE+:STATE_STRIDE] = padded_state;
  end

  em_global_reduction #(
    .VERTICES(VERTICES), .WIDTH(TOTAL_BITS), .LATENCY(TOTAL_LATENCY), .IDENTITY(IDENTITY),
    .ENABLE_FANOUT(ENABLE_FANOUT), .ENABLE_DELAY(ENABLE_DELAY)
  ) totals (
    .clk_i(clk_i), .reset_i(reset_i), .restart_i(new_sweep_i), .valid_i(valid), .last_i(last), .present_i(ends),
    .terms_i(terms), .done_o(done_o), .total_o(total_o));

  assign {state_valid_o, value_valid_o, rows_valid_o} = {3{valid}};
  assign {state_slots_o, value_slots_o} = {2{slots}};
  assign {state_enables_o, value_enables_o, rows_ends_o, rows_last_o} = {{3{ends}}, last};
endmodule
