// Runs the user's update on every slot of a step, and reduces the global terms of those that hold a vertex. What it
// makes of the others is stored, and never used. Its streams leave together, LATENCY cycles after the reductions.
module em_slot_update #(
  parameter                  VERTICES      = 6,   // Vertex lanes.
  parameter                  STATE_BITS    = 64,  // Of a vertex's own properties.
  parameter                  WORD_BITS     = 32,  // Of a vertex's word in memory.
  parameter                  VALUE_BITS    = 32,  // Of what neighbours read of a vertex.
  parameter                  TERM_BITS     = 36,  // Of an accumulator.
  parameter                  TOTAL_BITS    = 1,   // Of the global reductions together.
  parameter                  FIRST_BITS    = 28,  // Of the number of a list's first packet.
  parameter                  COUNT_BITS    = 16,  // Of the count of its packets.
  parameter                  HELD_BITS     = 1,   // Of the kernel's invariants.
  parameter                  LATENCY       = 1,   // Of the update's kernel.
  parameter                  TOTAL_LATENCY = 1,   // Of the one that combines global terms.
  parameter [TOTAL_BITS-1:0] IDENTITY      = 0,   // Of the global reductions.
  parameter                  LEAD          = 5,   // The cycles by which a step comes before its reductions.
  parameter                  ENABLE_FANOUT = 2,   // Of each node of the clock enable's tree.
  parameter                  ENABLE_DELAY  = 0    // That tree's levels; 0 for none.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep. The levels stand still while it runs.
  input  wire [VERTICES*HELD_BITS-1:0] held_i,     // A copy of the invariants for each lane.
  input  wire                          start_i,    // A pulse.
  input  wire                          resumes_i,  // The global reductions go on from the last sweep's.
  input  wire                          saves_i,    // The words are results.
  output wire                          done_o,     // A pulse once its last vertex is in total_o.
  output wire [TOTAL_BITS-1:0]         total_o,    // Its global reductions.

  // Steps, as em_drain gives them.
  input  wire                           steps_valid_i,
  input  wire [VERTICES-1:0]            steps_ends_i,
  input  wire                           steps_last_i,
  input  wire [31:0]                    steps_step_i,
  input  wire [VERTICES*32-1:0]         steps_words_i,
  input  wire [VERTICES*STATE_BITS-1:0] steps_states_i,

  input  wire                          reduced_valid_i,
  input  wire [VERTICES*TERM_BITS-1:0] reduced_terms_i,

  // For the state store.
  output wire                           state_valid_o,
  output wire [31:0]                    state_step_o,
  output wire [VERTICES*STATE_BITS-1:0] state_states_o,

  // For every engine's source store.
  output wire                           value_valid_o,
  output wire [31:0]                    value_step_o,
  output wire [VERTICES*VALUE_BITS-1:0] value_values_o,

  // For em_marks and em_vertex_list, in a design that has them.
  output wire                           updated_valid_o,
  output wire [31:0]                    updated_step_o,
  output wire [VERTICES-1:0]            updated_awake_o,  // The lanes that the next thin sweep must update.
  output wire                           noted_valid_o,
  output wire [VERTICES-1:0]            noted_listed_o,   // The lanes whose lists it must follow.
  output wire [VERTICES*FIRST_BITS-1:0] noted_firsts_o,
  output wire [VERTICES*COUNT_BITS-1:0] noted_counts_o,
  output wire [VERTICES*VALUE_BITS-1:0] noted_values_o,

  // For memory.
  output wire                           rows_valid_o,
  output wire [VERTICES*WORD_BITS-1:0]  rows_words_o,  // A result being saved, or else a value.
  output wire [VERTICES*STATE_BITS-1:0] rows_states_o
);
  if (WORD_BITS < 32 || WORD_BITS < VALUE_BITS) begin : g_bad_word WORD_BITS_is_too_small stop (); end

  wire                           valid, last;
  wire [31:0]                    step;
  wire [VERTICES-1:0]            ends;
  wire [VERTICES*32-1:0]         words;
  wire [VERTICES*STATE_BITS-1:0] states;
  wire [VERTICES*TOTAL_BITS-1:0] terms;
  wire                           unused = steps_valid_i;

  em_delay #(.WIDTH(VERTICES * (32 + STATE_BITS)), .DEPTH(LEAD)) lead (
    .clk_i(clk_i), .enable_i(1'b1), .data_i({steps_words_i, steps_states_i}), .data_o({words, states}));
  em_delay #(.WIDTH(VERTICES + 33), .DEPTH(LEAD + LATENCY)) step_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i({steps_step_i, steps_last_i, steps_ends_i}), .data_o({step, last, ends}));
  em_flag_delay #(.DEPTH(LATENCY)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(reduced_valid_i), .flag_o(valid));

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    wire [VALUE_BITS-1:0] value;
    wire [31:0]           saved;
    reg  [WORD_BITS-1:0]  word;

    edgemill_update kernel (
      .clk_i(clk_i), .enable_i(1'b1), .held_i(held_i[i*HELD_BITS+:HELD_BITS]),
      .vertex_i(states[i*STATE_BITS+:STATE_BITS]), .reduced_i(reduced_terms_i[i*TERM_BITS+:TERM_BITS]),
      .loaded_i(words[i*32+:32]), .state_o(state_states_o[i*STATE_BITS+:STATE_BITS]), .value_o(value),
      .term_o(terms[i*TOTAL_BITS+:TOTAL_BITS]), .saved_o(saved), .awake_o(updated_awake_o[i]),
      .listed_o(noted_listed_o[i]), .first_o(noted_firsts_o[i*FIRST_BITS+:FIRST_BITS]),
      .count_o(noted_counts_o[i*COUNT_BITS+:COUNT_BITS]));

    always @* begin
      word = {WORD_BITS{1'b0}};
      if (saves_i) word[31:0] = saved;
      else word[VALUE_BITS-1:0] = value;
    end

    assign value_values_o[i*VALUE_BITS+:VALUE_BITS] = value;
    assign rows_words_o[i*WORD_BITS+:WORD_BITS]     = word;
  end

  em_global_reduction #(
    .VERTICES(VERTICES), .WIDTH(TOTAL_BITS), .LATENCY(TOTAL_LATENCY), .IDENTITY(IDENTITY),
    .ENABLE_FANOUT(ENABLE_FANOUT), .ENABLE_DELAY(ENABLE_DELAY)
  ) totals (
    .clk_i(clk_i), .reset_i(reset_i), .restart_i(start_i && !resumes_i), .valid_i(valid), .last_i(last),
    .present_i(ends), .terms_i(terms), .done_o(done_o), .total_o(total_o));

  assign {state_valid_o, value_valid_o, rows_valid_o, updated_valid_o, noted_valid_o} = {5{valid}};
  assign {state_step_o, value_step_o, updated_step_o}                                 = {3{step}};
  assign {rows_states_o, noted_values_o}                                              = {state_states_o, value_values_o};
endmodule
