// Borrows the source store while lists are followed, to read each edge's other end: the source in a gather, and the
// destination in a push. Each vertex lane has banks of its own there, so reads never collide. It takes five cycles.
module em_list_lookup #(
  parameter PIPELINES   = 4,   // Engines.
  parameter ENGINE      = 0,   // This one.
  parameter LANES       = 48,  // Edge lanes; VERTICES times a power of two.
  parameter VERTICES    = 6,   // Vertex lanes.
  parameter SOURCE_BITS = 13,  // Of a row of the source store.
  parameter VALUE_BITS  = 32,  // Of what neighbours read of a vertex.
  parameter EDGE_BITS   = 1,   // Of a weight.
  parameter ENTRY_BITS  = 21   // Of an entry. A source's is its step times PIPELINES, plus its engine.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep. The levels stand still while it runs.
  input  wire follows_i,  // Else the lines' reads pass through.
  input  wire gathers_i,
  input  wire half_i,     // Of the source store.

  // From em_line_decoder, and to and from em_source_store.
  input  wire                         lines_valid_i,
  input  wire [LANES*SOURCE_BITS-1:0] lines_rows_i,
  input  wire                         lines_half_i,
  output wire                         reads_valid_o,
  output wire [LANES*SOURCE_BITS-1:0] reads_rows_o,
  output wire                         reads_half_o,
  input  wire                         values_valid_i,
  input  wire [LANES*VALUE_BITS-1:0]  values_values_i,

  // As em_packet_gate gives them.
  input  wire                           in_valid_i,
  input  wire [VERTICES*ENTRY_BITS-1:0] in_steps_i,
  input  wire [VERTICES-1:0]            in_present_i,
  input  wire                           in_deposits_i,
  input  wire                           in_ends_i,
  input  wire [VERTICES*EDGE_BITS-1:0]  in_weights_i,
  input  wire [VERTICES*VALUE_BITS-1:0] in_neighbors_i,
  input  wire [VERTICES*VALUE_BITS-1:0] in_owns_i,

  output wire                           out_valid_o,
  output wire [VERTICES*ENTRY_BITS-1:0] out_steps_o,
  output wire [VERTICES-1:0]            out_present_o,
  output wire                           out_deposits_o,
  output wire                           out_ends_o,
  output wire [VERTICES*EDGE_BITS-1:0]  out_weights_o,
  output wire [VERTICES*VALUE_BITS-1:0] out_neighbors_o,
  output wire [VERTICES*VALUE_BITS-1:0] out_owns_o
);
  localparam integer GROUPS = LANES / VERTICES, GROUP_BITS = $clog2(GROUPS), OWN = ENGINE;

  if (LANES != VERTICES << GROUP_BITS) begin : g_bad_lanes LANES_must_be_VERTICES_times_a_power_of_2 stop (); end

  reg                   reads_q, follows_q, gathers_q;
  reg  [VALUE_BITS-1:0] listed_q;
  wire [VALUE_BITS-1:0] listed;
  wire                  unused = &{1'b0, values_valid_i, in_neighbors_i, in_owns_i};

  em_flag_delay #(.DEPTH(5)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(in_valid_i), .flag_o(out_valid_o));
  em_delay #(.WIDTH(VERTICES * (ENTRY_BITS + EDGE_BITS + 1) + 2), .DEPTH(5)) edge_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i({in_steps_i, in_present_i, in_deposits_i, in_ends_i, in_weights_i}),
    .data_o({out_steps_o, out_present_o, out_deposits_o, out_ends_o, out_weights_o}));
  em_delay #(.WIDTH(VALUE_BITS), .DEPTH(3)) value_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(in_owns_i[VALUE_BITS-1:0]), .data_o(listed));

  always @(posedge clk_i) {reads_q, follows_q, gathers_q, listed_q} <= {in_valid_i, follows_i, gathers_i, listed};

  genvar i, g;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    wire [31:0]                  step = {{(32 - ENTRY_BITS){1'b0}}, in_steps_i[i*ENTRY_BITS+:ENTRY_BITS]};
    wire [31:0]                  source = gathers_q ? step : step << $clog2(PIPELINES) | OWN;
    wire                         unused_high = &{1'b0, source};
    wire [GROUPS*VALUE_BITS-1:0] banks;
    wire [VALUE_BITS-1:0]        other;
    reg  [SOURCE_BITS-1:0]       row_q;
    reg  [VALUE_BITS-1:0]        other_q, neighbor_q, own_q;

    for (g = 0; g < GROUPS; g = g + 1) begin : g_bank
      localparam BANK = g * VERTICES + i;
      assign reads_rows_o[BANK*SOURCE_BITS+:SOURCE_BITS] = follows_q ? row_q : lines_rows_i[BANK*SOURCE_BITS+:SOURCE_BITS];
      assign banks[g*VALUE_BITS+:VALUE_BITS]             = values_values_i[BANK*VALUE_BITS+:VALUE_BITS];
    end

    if (GROUPS == 1) begin : g_whole
      assign other = banks;
    end else begin : g_part
      wire [GROUP_BITS-1:0] group;
      em_delay #(.WIDTH(GROUP_BITS), .DEPTH(3)) group_delay (
        .clk_i(clk_i), .enable_i(1'b1), .data_i(source[GROUP_BITS-1:0]), .data_o(group));
      em_multiplexer #(.WIDTH(VALUE_BITS), .COUNT(GROUPS)) select (.index_i(group), .words_i(banks), .word_o(other));
    end

    always @(posedge clk_i) begin
      row_q               <= source[GROUP_BITS+:SOURCE_BITS];
      other_q             <= other;
      {neighbor_q, own_q} <= gathers_q ? {other_q, listed_q} : {listed_q, other_q};
    end

    assign out_neighbors_o[i*VALUE_BITS+:VALUE_BITS] = neighbor_q;
    assign out_owns_o[i*VALUE_BITS+:VALUE_BITS]      = own_q;
  end

  assign reads_valid_o = lines_valid_i || reads_q;
  assign reads_half_o  = follows_q ? half_i : lines_half_i;
endmodule
