// Turns packets into edges that never stall. An entry holds the complement of a number, so that 0 is none.
//
// In a push, that number is the step of a destination in the entry's lane. Those outside the window are dropped, and a
// packet waits until no term for its destinations is still on its way into an accumulator. If that term is the same,
// and the reduction ignores a repeat, the edge is dropped instead. In a gather, the numbers are those of sources, and
// only a list's closing packet names a destination: the listed vertex itself.
module em_packet_gate #(
  parameter VERTICES     = 6,      // Vertex lanes.
  parameter VALUE_BITS   = 32,     // Of what neighbours read of a vertex.
  parameter EDGE_BITS    = 1,      // Of a weight.
  parameter ENTRY_BITS   = 21,     // Of an entry.
  parameter WINDOW_STEPS = 65536,  // Those that the accumulators hold; a power of two.
  parameter HAZARD       = 4       // The least cycles from one of an accumulator's terms to the next.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep. The levels stand still while it runs.
  input  wire        gathers_i,
  input  wire        merges_i,  // Equal values give equal terms, of which the reduction ignores a repeat.
  input  wire [31:0] window_i,  // The first step in the accumulators.

  output reg  [4:0] count_o,  // How many edges have just passed.

  // As em_packet_merge gives them.
  input  wire                           packet_valid_i,
  output wire                           packet_ready_o,
  input  wire [VERTICES*ENTRY_BITS-1:0] packet_entries_i,
  input  wire [VERTICES*EDGE_BITS-1:0]  packet_weights_i,
  input  wire [VALUE_BITS-1:0]          packet_value_i,
  input  wire                           packet_closes_i,
  input  wire                           packet_ends_i,

  output reg                            edges_valid_o,
  output reg  [VERTICES*ENTRY_BITS-1:0] edges_steps_o,
  output reg  [VERTICES-1:0]            edges_present_o,
  output reg                            edges_deposits_o,   // The steps are destinations.
  output reg                            edges_ends_o,       // The sweep has no more.
  output reg  [VERTICES*EDGE_BITS-1:0]  edges_weights_o,
  output wire [VERTICES*VALUE_BITS-1:0] edges_neighbors_o,  // The listed vertex's value, here and in the next.
  output wire [VERTICES*VALUE_BITS-1:0] edges_owns_o
);
  localparam BITS = $clog2(WINDOW_STEPS), ENTRIES = VERTICES * ENTRY_BITS, WEIGHTS = VERTICES * EDGE_BITS;
  localparam COMPARED = BITS < ENTRY_BITS ? BITS : ENTRY_BITS;

  if (HAZARD < 3) begin : g_bad_hazard HAZARD_must_be_at_least_3 stop (); end

  reg  [VALUE_BITS-1:0] value_q, entered_q;
  reg  [HAZARD-2:0]     alike_q;  // For each age, that packet had the value of the last one to pass.
  wire [VERTICES-1:0]   wanted, present, collides, repeats;
  wire [ENTRIES-1:0]    steps;
  wire [WEIGHTS-1:0]    weights;
  wire [VALUE_BITS-1:0] value;
  wire                  waits, deposits, ends, follows_alike;
  wire [HAZARD-2:0]     alike = follows_alike && merges_i ? alike_q : {(HAZARD - 1){1'b0}};
  wire                  passes = waits && !(deposits && |collides);

  em_skid_buffer #(.WIDTH(ENTRIES + VERTICES + WEIGHTS + VALUE_BITS + 3)) filtered (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(packet_valid_i), .in_ready_o(packet_ready_o),
    .in_data_i({~packet_entries_i, wanted, packet_weights_i, packet_value_i,
                !gathers_i || packet_closes_i || packet_ends_i, packet_ends_i, packet_value_i == entered_q}),
    .out_valid_o(waits), .out_ready_i(passes),
    .out_data_o({steps, present, weights, value, deposits, ends, follows_alike}));

  genvar i, age;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    wire [ENTRY_BITS-1:0] entry = packet_entries_i[i*ENTRY_BITS+:ENTRY_BITS];
    wire [31:0]           place = {{(32 - ENTRY_BITS){1'b0}}, ~entry} - window_i;
    wire [COMPARED-1:0]   step = steps[i*ENTRY_BITS+:COMPARED];
    wire [HAZARD-2:0]     meets;

    for (age = 0; age < HAZARD - 1; age = age + 1) begin : g_recent
      reg [COMPARED-1:0] step_q;
      reg                present_q;
      if (age == 0) begin : g_newest
        always @(posedge clk_i) {present_q, step_q} <= {passes && deposits && present[i] && !repeats[i], step};
      end else begin : g_older
        always @(posedge clk_i) {present_q, step_q} <= {g_recent[age-1].present_q, g_recent[age-1].step_q};
      end
      assign meets[age] = present_q && step_q == step;
    end

    assign wanted[i]   = |entry && !packet_ends_i && (gathers_i || place >> BITS == 32'd0);
    assign collides[i] = present[i] && |(meets & ~alike);
    assign repeats[i]  = |meets && deposits;
  end

  integer lane;
  reg [4:0] count;
  always @* begin
    count = 5'd0;
    for (lane = 0; lane < VERTICES; lane = lane + 1) count = count + {4'd0, edges_present_o[lane]};
  end

  always @(posedge clk_i) begin
    if (packet_valid_i && packet_ready_o) entered_q <= packet_value_i;
    alike_q       <= passes ? {alike[HAZARD-3:0], 1'b1} : {alike_q[HAZARD-3:0], 1'b0};
    edges_valid_o <= passes;
    if (waits) begin
      {edges_steps_o, edges_present_o, edges_deposits_o, edges_ends_o} <= {steps, present & ~repeats, deposits, ends};
      {edges_weights_o, value_q}                                       <= {weights, value};
    end
    count_o <= edges_valid_o && !(gathers_i && edges_deposits_o) ? count : 5'd0;
  end

  assign {edges_neighbors_o, edges_owns_o} = {(2 * VERTICES){value_q}};
endmodule
