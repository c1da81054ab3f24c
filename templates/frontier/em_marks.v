// Remembers which slots need an update, and lists them in order for a thin sweep.
//
// A mark stands for a granule: 2^shift_i steps. Updating a granule marks it if one of its vertices stays awake, and
// clears it otherwise; a term that arrives for it marks it too. Each vertex lane has its own RAM of marks, written a
// bit at a time and read 64 at a time. A walk always ends with its range's last granule, marked or not.
module em_marks #(
  parameter VERTICES     = 6,      // Vertex lanes.
  parameter MARKS        = 32768,  // The most granules.
  parameter ENTRY_BITS   = 21,     // Of a step in a list.
  parameter WINDOW_STEPS = 65536   // Those that the accumulators hold.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The graph.
  input  wire [31:0] steps_i,  // Whole granules.
  input  wire [3:0]  shift_i,

  // The sweep. The levels stand still while it runs.
  input  wire        start_i,    // A pulse.
  input  wire        thin_i,     // Else there is no walk.
  input  wire        resumes_i,  // The walk begins at the window, and not at step 0.
  input  wire [31:0] window_i,   // The first step in the accumulators. The walk ends with the last.

  // Steps that have been updated.
  input  wire                updated_valid_i,
  input  wire [31:0]         updated_step_i,
  input  wire [VERTICES-1:0] updated_awake_i,

  // Steps that have been given a term. None comes during a walk.
  input  wire                           touched_valid_i,
  input  wire [VERTICES*ENTRY_BITS-1:0] touched_steps_i,
  input  wire [VERTICES-1:0]            touched_present_i,

  // Words of marks that are not zero.
  output reg         word_valid_o,
  input  wire        word_ready_i,
  output reg  [63:0] word_marks_o,
  output reg  [15:0] word_number_o,
  output reg         word_last_o
);
  localparam BITS = $clog2(MARKS), WORD_BITS = BITS - 6;

  if (MARKS < 128 || MARKS != 1 << BITS) begin : g_bad_marks MARKS_must_be_a_power_of_2_from_128 stop (); end

  reg  [31:0]          window_end_q, last_step_q;
  reg  [BITS-1:0]      first_q, last_q, updated_q;
  reg  [WORD_BITS-1:0] next_q, number_q;
  reg  [1:0]           starts_q;
  reg                  scanning_q, read_q, is_first_q, is_last_q, updates_q, awake_q;

  wire [31:0] first = (resumes_i ? window_i : 32'd0) >> shift_i, last = last_step_q >> shift_i;
  wire [31:0] updated = updated_step_i >> shift_i;
  wire        begins_granule = (updated_step_i[14:0] & ~(15'h7fff << shift_i)) == 15'd0;
  wire        moves = !word_valid_o || word_ready_i;
  wire        at_last = next_q == last_q[BITS-1:6];
  wire        unused = &{1'b0, first, last, updated};

  always @(posedge clk_i) begin
    window_end_q <= window_i + WINDOW_STEPS;
    last_step_q  <= (window_end_q < steps_i ? window_end_q : steps_i) - 32'd1;
    {first_q, last_q} <= {first[BITS-1:0], last[BITS-1:0]};
    {updates_q, updated_q} <= {updated_valid_i, updated[BITS-1:0]};
    if (updated_valid_i) awake_q <= |updated_awake_i || (awake_q && !begins_granule);
  end

  genvar i, b;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    (* ram_style = "block" *) reg bits[0:MARKS-1];
    reg  [63:0]     word_q;
    reg  [BITS-1:0] touched_q;
    reg             touches_q;
    wire [31:0]     touched = {{(32 - ENTRY_BITS){1'b0}}, touched_steps_i[i*ENTRY_BITS+:ENTRY_BITS]} >> shift_i;
    wire            unused_high = &{1'b0, touched};
    wire [63:0]     so_far;

    always @(posedge clk_i) {touches_q, touched_q} <= {touched_valid_i && touched_present_i[i], touched[BITS-1:0]};
    always @(posedge clk_i) if (updates_q || touches_q) bits[updates_q ? updated_q : touched_q] <= !updates_q || awake_q;

    for (b = 0; b < 64; b = b + 1) begin : g_bit
      localparam integer BIT = b;
      always @(posedge clk_i) if (scanning_q && moves) word_q[b] <= bits[{next_q, BIT[5:0]}];
    end

    if (i == 0) begin : g_first
      assign so_far = word_q;
    end else begin : g_later
      assign so_far = word_q | g_vertex[i-1].so_far;
    end
  end

  reg  [63:0]          within_q, forced_q, marks_q;
  reg  [WORD_BITS-1:0] marks_number_q;
  reg                  joined_q, marks_last_q;

  always @(posedge clk_i) begin
    starts_q <= {starts_q[0], start_i && thin_i};
    if (moves) begin
      if (scanning_q) {scanning_q, is_first_q, next_q} <= {!at_last, 1'b0, next_q + 1'b1};
      {read_q, number_q, is_last_q} <= {scanning_q, next_q, at_last};
      within_q <= ({64{1'b1}} << (is_first_q ? first_q[5:0] : 6'd0)) & ~({64{1'b1}} << last_q[5:0] & {64{at_last}});
      forced_q <= {63'd0, at_last} << last_q[5:0];

      {joined_q, marks_number_q, marks_last_q} <= {read_q, number_q, is_last_q};
      marks_q <= g_vertex[VERTICES-1].so_far & within_q | forced_q;

      word_valid_o  <= joined_q && marks_q != 64'd0;
      word_number_o <= {{(16 - WORD_BITS){1'b0}}, marks_number_q};
      {word_marks_o, word_last_o} <= {marks_q, marks_last_q};
    end
    if (starts_q[1]) {scanning_q, is_first_q, next_q} <= {2'b11, first_q[BITS-1:6]};
    if (reset_i) {starts_q, scanning_q, read_q, joined_q, word_valid_o} <= 6'd0;
  end
endmodule
