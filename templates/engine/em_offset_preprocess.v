// Module 13. Finds each vertex's last lane, where module 15 leaves its result, and the lanes that open a vertex.
module em_offset_preprocess #(
  parameter VERTICES    = 4,   // Vertex lanes.
  parameter LANES       = 16,  // Edge lanes.
  parameter VERTEX_BITS = 51,  // Of a vertex as module 4 packs it.
  parameter EDGE_BITS   = 1,   // Of a weight; 1 if there is none.
  // These follow from the others.
  parameter OWNER_BITS  = VERTICES == 1 ? 1 : $clog2(VERTICES),
  parameter LANE_BITS   = $clog2(LANES),
  parameter BOUND_BITS  = $clog2(LANES) + 1
) (
  // Steps.
  input  wire                            in_valid_i,
  output wire                            in_ready_o,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,   // The vertex in each vertex lane.
  input  wire [VERTICES*BOUND_BITS-1:0]  in_firsts_i,     // Each vertex's first edge lane in this line.
  input  wire [VERTICES*BOUND_BITS-1:0]  in_stops_i,      // The lane after its last.
  input  wire [VERTICES-1:0]             in_ends_i,       // The vertex has no edges in later lines.
  input  wire [VERTICES-1:0]             in_continued_i,  // The vertex had edges in earlier lines.
  input  wire                            in_last_i,       // Set on the block's last item.
  input  wire [OWNER_BITS*LANES-1:0]     in_owners_i,     // For each bit of a vertex lane's number, a bit an edge lane.
  input  wire [LANES*EDGE_BITS-1:0]      in_weights_i,    // Each edge lane's weight.

  // The same steps, in the same cycle.
  output wire                            out_valid_o,
  input  wire                            out_ready_i,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output wire [VERTICES-1:0]             out_ends_o,
  output wire [VERTICES-1:0]             out_continued_o,
  output wire                            out_last_o,
  output wire [OWNER_BITS*LANES-1:0]     out_owners_o,
  output wire [LANES*EDGE_BITS-1:0]      out_weights_o,
  output reg  [VERTICES*LANE_BITS-1:0]   out_picks_o,      // Each vertex's last edge lane.
  output reg  [VERTICES-1:0]             out_has_edges_o,  // The vertex has edges in this line.
  output reg  [LANES-1:0]                out_heads_o       // The edge lanes at which a vertex opens.
);
  if (LANES < 2) begin : g_bad_lanes LANES_must_be_at_least_2 stop (); end

  integer i;
  always @* begin
    out_heads_o = {LANES{1'b0}};
    for (i = 0; i < VERTICES; i = i + 1) begin
      out_picks_o[i*LANE_BITS+:LANE_BITS] = in_stops_i[i*BOUND_BITS+:LANE_BITS] - 1'b1;
      out_has_edges_o[i] = in_firsts_i[i*BOUND_BITS+:BOUND_BITS] != in_stops_i[i*BOUND_BITS+:BOUND_BITS];
      out_heads_o = out_heads_o | {{(LANES - 1){1'b0}}, 1'b1} << in_firsts_i[i*BOUND_BITS+:BOUND_BITS];
    end
  end

  assign {out_valid_o, in_ready_o} = {in_valid_i, out_ready_i};
  assign {out_vertices_o, out_ends_o, out_continued_o} = {in_vertices_i, in_ends_i, in_continued_i};
  assign {out_last_o, out_owners_o, out_weights_o} = {in_last_i, in_owners_i, in_weights_i};
endmodule
