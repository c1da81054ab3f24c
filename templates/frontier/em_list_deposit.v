// Borrows the accumulators while lists are followed. A step of the window has a row and a group of banks in the first
// buffer, so each vertex lane's term goes to one of its own banks. At other times the lines' terms pass through.
module em_list_deposit #(
  parameter LANES      = 48,  // Edge lanes; VERTICES times a power of two.
  parameter VERTICES   = 6,   // Vertex lanes.
  parameter ENTRY_BITS = 21,  // Of a step.
  parameter TERM_BITS  = 36,  // Of a term.
  parameter TILE_BITS  = 13,  // Of a row of accumulators.
  parameter LANDING    = 6    // The cycles from an offer until its accumulator may be drained.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep. The levels stand still while it runs.
  input  wire        follows_i,
  input  wire [31:0] window_i,  // The first step in the accumulators.
  output wire        done_o,    // A pulse, once its last term has landed.

  // As em_list_process gives them. All are deposits.
  input  wire                           offers_valid_i,
  input  wire [VERTICES*ENTRY_BITS-1:0] offers_steps_i,
  input  wire [VERTICES-1:0]            offers_present_i,
  input  wire                           offers_deposits_i,
  input  wire                           offers_ends_i,
  input  wire [VERTICES*TERM_BITS-1:0]  offers_terms_i,

  // For em_marks.
  output wire                           touched_valid_o,
  output wire [VERTICES*ENTRY_BITS-1:0] touched_steps_o,
  output wire [VERTICES-1:0]            touched_present_o,

  // As em_line_process gives them, and em_accumulators takes them.
  input  wire                       line_sums_valid_i,
  input  wire [LANES*TILE_BITS-1:0] line_sums_rows_i,
  input  wire [LANES-1:0]           line_sums_present_i,
  input  wire                       line_sums_buffer_i,
  input  wire                       line_sums_closes_i,
  input  wire                       line_terms_valid_i,
  input  wire [LANES*TERM_BITS-1:0] line_terms_terms_i,

  output wire                       sums_valid_o,
  output wire [LANES*TILE_BITS-1:0] sums_rows_o,
  output wire [LANES-1:0]           sums_present_o,
  output wire                       sums_buffer_o,
  output wire                       sums_closes_o,
  output wire                       terms_valid_o,
  output wire [LANES*TERM_BITS-1:0] terms_terms_o
);
  localparam integer GROUPS = LANES / VERTICES, GROUP_BITS = $clog2(GROUPS);

  if (LANES != VERTICES << GROUP_BITS) begin : g_bad_lanes LANES_must_be_VERTICES_times_a_power_of_2 stop (); end

  reg                           follows_q;
  reg  [2:0]                    valid_q;
  wire [VERTICES*TERM_BITS-1:0] terms;
  wire                          unused = offers_deposits_i;

  always @(posedge clk_i) {follows_q, valid_q} <= {follows_i, valid_q[1:0], offers_valid_i};

  em_delay #(.WIDTH(VERTICES * TERM_BITS), .DEPTH(3)) term_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(offers_terms_i), .data_o(terms));
  em_flag_delay #(.DEPTH(LANDING)) landing (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(offers_valid_i && offers_ends_i), .flag_o(done_o));

  genvar i, g;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    wire [31:0]          place = {{(32 - ENTRY_BITS){1'b0}}, offers_steps_i[i*ENTRY_BITS+:ENTRY_BITS]} - window_i;
    wire                 unused_high = &{1'b0, place};
    reg  [TILE_BITS-1:0] row_q;

    always @(posedge clk_i) row_q <= place[GROUP_BITS+:TILE_BITS];

    for (g = 0; g < GROUPS; g = g + 1) begin : g_bank
      localparam integer GROUP = g, BANK = g * VERTICES + i;
      reg present_q;
      always @(posedge clk_i) present_q <= offers_present_i[i] && (place & (GROUPS - 1)) == GROUP;
      assign sums_present_o[BANK]                    = follows_q ? present_q : line_sums_present_i[BANK];
      assign sums_rows_o[BANK*TILE_BITS+:TILE_BITS]   = follows_q ? row_q : line_sums_rows_i[BANK*TILE_BITS+:TILE_BITS];
      assign terms_terms_o[BANK*TERM_BITS+:TERM_BITS] =
          follows_q ? terms[i*TERM_BITS+:TERM_BITS] : line_terms_terms_i[BANK*TERM_BITS+:TERM_BITS];
    end
  end

  assign {touched_valid_o, touched_steps_o, touched_present_o} = {offers_valid_i, offers_steps_i, offers_present_i};
  assign {sums_valid_o, sums_buffer_o, sums_closes_o, terms_valid_o} =
      follows_q ? {valid_q[0], 2'b00, valid_q[2]}
                : {line_sums_valid_i, line_sums_buffer_i, line_sums_closes_i, line_terms_valid_i};
endmodule
