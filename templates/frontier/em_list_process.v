// Runs the user's Process on the edges of a packet, in LATENCY cycles.
module em_list_process #(
  parameter VERTICES   = 6,   // Vertex lanes.
  parameter VALUE_BITS = 32,  // Of what neighbours read of a vertex.
  parameter OWN_BITS   = 1,   // The low bits of that, which Process reads of the destination.
  parameter EDGE_BITS  = 1,   // Of a weight.
  parameter ENTRY_BITS = 21,  // Of a step.
  parameter TERM_BITS  = 36,  // Of what Process gives and Reduce takes.
  parameter HELD_BITS  = 1,   // Of the kernel's invariants.
  parameter LATENCY    = 1    // Of the kernel.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire [VERTICES*HELD_BITS-1:0] held_i,  // A copy of the invariants for each lane.

  // As em_packet_gate gives them.
  input  wire                           edges_valid_i,
  input  wire [VERTICES*ENTRY_BITS-1:0] edges_steps_i,
  input  wire [VERTICES-1:0]            edges_present_i,
  input  wire                           edges_deposits_i,
  input  wire                           edges_ends_i,
  input  wire [VERTICES*EDGE_BITS-1:0]  edges_weights_i,
  input  wire [VERTICES*VALUE_BITS-1:0] edges_neighbors_i,
  input  wire [VERTICES*VALUE_BITS-1:0] edges_owns_i,

  output wire                           offers_valid_o,
  output wire [VERTICES*ENTRY_BITS-1:0] offers_steps_o,
  output wire [VERTICES-1:0]            offers_present_o,
  output wire                           offers_deposits_o,
  output wire                           offers_ends_o,
  output wire [VERTICES*TERM_BITS-1:0]  offers_terms_o
);
  if (OWN_BITS > VALUE_BITS) begin : g_bad_own OWN_BITS_must_be_part_of_the_value stop (); end

  wire unused = &{1'b0, edges_owns_i};

  em_flag_delay #(.DEPTH(LATENCY)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(edges_valid_i), .flag_o(offers_valid_o));
  em_delay #(.WIDTH(VERTICES * (ENTRY_BITS + 1) + 2), .DEPTH(LATENCY)) target_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i({edges_steps_i, edges_present_i, edges_deposits_i, edges_ends_i}),
    .data_o({offers_steps_o, offers_present_o, offers_deposits_o, offers_ends_o}));

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    edgemill_process kernel (
      .clk_i(clk_i), .enable_i(1'b1), .held_i(held_i[i*HELD_BITS+:HELD_BITS]),
      .vertex_i(edges_owns_i[i*VALUE_BITS+:OWN_BITS]), .edge_i(edges_weights_i[i*EDGE_BITS+:EDGE_BITS]),
      .neighbor_i(edges_neighbors_i[i*VALUE_BITS+:VALUE_BITS]), .term_o(offers_terms_o[i*TERM_BITS+:TERM_BITS]));
  end
endmodule
