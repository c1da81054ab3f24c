// Module 14. Joins each step with its neighbours' values and runs the user's Process in every lane. Nothing stalls from
// here to module 17, so no ready signal or clock enable spans the arithmetic. What lanes with no edge compute is never
// picked.
module em_edge_process #(
  parameter VERTICES     = 4,   // Vertex lanes.
  parameter LANES        = 16,  // Edge lanes.
  parameter VERTEX_BITS  = 96,  // Of a vertex as module 4 packs it.
  parameter EDGE_BITS    = 1,   // Of a weight; 1 if there is none.
  parameter VALUE_BITS   = 32,  // Of what neighbours read of a vertex.
  parameter TERM_BITS    = 32,  // Of what Process gives and Reduce takes.
  parameter HELD_BITS    = 1,   // Of the kernel's invariants.
  parameter LATENCY      = 1,   // Of the kernel.
  parameter OWN_BITS     = 64,  // The low bits of a vertex, which Process may read.
  parameter READS_VERTEX = 0,   // 1 if it does.
  // These follow from the others.
  parameter OWNER_BITS   = VERTICES == 1 ? 1 : $clog2(VERTICES),
  parameter LANE_BITS    = $clog2(LANES)
) (
  input  wire                       clk_i,
  input  wire                       reset_i,  // Synchronous; high between runs.
  // A copy of the invariants for each lane, which stands still during a block.
  input  wire [LANES*HELD_BITS-1:0] held_i,

  // Steps, from module 13.
  input  wire                            context_valid_i,
  output wire                            context_ready_o,
  input  wire [VERTICES*VERTEX_BITS-1:0] context_vertices_i,   // The vertex in each vertex lane.
  input  wire [VERTICES*LANE_BITS-1:0]   context_picks_i,      // Each vertex's last edge lane.
  input  wire [VERTICES-1:0]             context_has_edges_i,  // The vertex has edges in this line.
  input  wire [VERTICES-1:0]             context_ends_i,       // The vertex has no edges in later lines.
  input  wire [VERTICES-1:0]             context_continued_i,  // The vertex had edges in earlier lines.
  input  wire                            context_last_i,       // Set on the block's last item.
  input  wire [LANES-1:0]                context_heads_i,      // The edge lanes at which a vertex opens.
  // For each bit of a vertex lane's number, a bit an edge lane.
  input  wire [OWNER_BITS*LANES-1:0]     context_owners_i,
  input  wire [LANES*EDGE_BITS-1:0]      context_weights_i,    // Each edge lane's weight.

  // The same steps' neighbours, from module 12.
  input  wire                        values_valid_i,
  output wire                        values_ready_o,
  input  wire [LANES*VALUE_BITS-1:0] values_data_i,  // Each edge lane's neighbour's value.

  // The same steps, LATENCY + READS_VERTEX cycles later.
  output wire                            out_valid_o,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output wire [VERTICES*LANE_BITS-1:0]   out_picks_o,
  output wire [VERTICES-1:0]             out_has_edges_o,
  output wire [VERTICES-1:0]             out_ends_o,
  output wire [VERTICES-1:0]             out_continued_o,
  output wire                            out_last_o,
  output wire [LANES-1:0]                out_heads_o,
  output wire [LANES*TERM_BITS-1:0]      out_terms_o  // What Process made of each edge.
);
  // Handing each lane its vertex takes a cycle of its own.
  localparam GATHER = READS_VERTEX != 0 ? 1 : 0;

  if (OWN_BITS > VERTEX_BITS) begin : g_bad_own_bits OWN_BITS_must_not_exceed_VERTEX_BITS stop (); end

  wire [OWN_BITS-1:0] vertices[0:VERTICES-1];

  em_flag_delay #(.DEPTH(GATHER + LATENCY)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1),
    .flag_i(context_valid_i && values_valid_i), .flag_o(out_valid_o));
  em_delay #(.WIDTH(LANES + 1 + VERTICES * (3 + LANE_BITS + VERTEX_BITS)), .DEPTH(GATHER + LATENCY)) window_delay (
    .clk_i(clk_i), .enable_i(1'b1),
    .data_i({context_heads_i, context_last_i, context_continued_i, context_ends_i, context_has_edges_i,
             context_picks_i, context_vertices_i}),
    .data_o({out_heads_o, out_last_o, out_continued_o, out_ends_o, out_has_edges_o, out_picks_o, out_vertices_o}));

  genvar i, j;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    assign vertices[i] = context_vertices_i[i*VERTEX_BITS+:OWN_BITS];
  end

  for (j = 0; j < LANES; j = j + 1) begin : g_lane
    wire [OWNER_BITS-1:0]  owner;
    wire [OWN_BITS-1:0]    vertex;
    wire [EDGE_BITS-1:0]   edge_data;
    wire [VALUE_BITS-1:0]  neighbor;

    for (i = 0; i < OWNER_BITS; i = i + 1) begin : g_bit
      assign owner[i] = context_owners_i[i*LANES+j];
    end

    em_delay #(.WIDTH(OWN_BITS), .DEPTH(GATHER)) vertex_stage (
      .clk_i(clk_i), .enable_i(1'b1), .data_i(vertices[owner]), .data_o(vertex));
    em_delay #(.WIDTH(EDGE_BITS + VALUE_BITS), .DEPTH(GATHER)) edge_stage (
      .clk_i(clk_i), .enable_i(1'b1),
      .data_i({context_weights_i[j*EDGE_BITS+:EDGE_BITS], values_data_i[j*VALUE_BITS+:VALUE_BITS]}),
      .data_o({edge_data, neighbor}));

    edgemill_process kernel (
      .clk_i(clk_i), .enable_i(1'b1), .held_i(held_i[j*HELD_BITS+:HELD_BITS]),
      .vertex_i(vertex), .edge_i(edge_data), .neighbor_i(neighbor), .term_o(out_terms_o[j*TERM_BITS+:TERM_BITS]));
  end

  assign context_ready_o = values_valid_i;
  assign values_ready_o  = context_valid_i;
endmodule
