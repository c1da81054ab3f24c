// Module 7. Marks each edge lane as holding an edge or not, and names the vertex lane that owns it.
module em_edge_tagger #(
  parameter VERTICES    = 4,   // Vertex lanes.
  parameter LANES       = 16,  // Edge lanes.
  parameter VERTEX_BITS = 51,  // Of a vertex as module 4 packs it.
  // These follow from the others.
  parameter OWNER_BITS  = VERTICES == 1 ? 1 : $clog2(VERTICES),
  parameter BOUND_BITS  = $clog2(LANES) + 1
) (
  input  wire       clk_i,
  output reg  [7:0] edges_o,  // How many edges left three cycles ago.

  // Steps.
  input  wire                            in_valid_i,
  output wire                            in_ready_o,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,   // The vertex in each vertex lane.
  input  wire [VERTICES*BOUND_BITS-1:0]  in_firsts_i,     // Each vertex's first edge lane in this line.
  input  wire [VERTICES*BOUND_BITS-1:0]  in_stops_i,      // The lane after its last.
  input  wire [VERTICES-1:0]             in_ends_i,       // The vertex has no edges in later lines.
  input  wire [VERTICES-1:0]             in_continued_i,  // The vertex had edges in earlier lines.
  input  wire                            in_new_line_i,   // The step before used another line.
  input  wire                            in_last_i,       // Set on the block's last item.

  // The same steps, in the same cycle.
  output wire                            out_valid_o,
  input  wire                            out_ready_i,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output wire [VERTICES*BOUND_BITS-1:0]  out_firsts_o,
  output wire [VERTICES*BOUND_BITS-1:0]  out_stops_o,
  output wire [VERTICES-1:0]             out_ends_o,
  output wire [VERTICES-1:0]             out_continued_o,
  output wire                            out_new_line_o,
  output wire                            out_last_o,
  output reg  [LANES-1:0]                out_present_o,  // The lanes that hold an edge.
  output reg  [OWNER_BITS*LANES-1:0]     out_owners_o    // For each bit of a vertex lane's number, a bit an edge lane.
);
  if (LANES > 32) begin : g_bad_lanes LANES_must_not_exceed_32 stop (); end

  reg [LANES-1:0] covered;
  integer i, place;

  always @* begin
    out_present_o = {LANES{1'b0}};
    out_owners_o  = {(OWNER_BITS * LANES){1'b0}};
    for (i = 0; i < VERTICES; i = i + 1) begin
      covered = {LANES{1'b1}} << in_firsts_i[i*BOUND_BITS+:BOUND_BITS] &
                ~({LANES{1'b1}} << in_stops_i[i*BOUND_BITS+:BOUND_BITS]);
      out_present_o = out_present_o | covered;
      for (place = 0; place < OWNER_BITS; place = place + 1) begin
        if (i[place]) out_owners_o[place*LANES+:LANES] = out_owners_o[place*LANES+:LANES] | covered;
      end
    end
  end

  reg  [LANES-1:0] counted_q;
  wire [32:0] ones   = {{(33 - LANES){1'b0}}, counted_q};
  wire [31:0] pairs  = (ones[31:0] & 32'h55555555) + (ones[32:1] & 32'h55555555);
  wire [31:0] fours  = (pairs & 32'h33333333) + (pairs >> 2 & 32'h33333333);
  reg  [31:0] eights_q;

  always @(posedge clk_i) begin
    counted_q <= in_valid_i && out_ready_i ? out_present_o : {LANES{1'b0}};
    eights_q  <= (fours & 32'h0f0f0f0f) + (fours >> 4 & 32'h0f0f0f0f);
    edges_o   <= (eights_q[7:0] + eights_q[15:8]) + (eights_q[23:16] + eights_q[31:24]);
  end

  assign {out_valid_o, in_ready_o} = {in_valid_i, out_ready_i};
  assign {out_vertices_o, out_firsts_o, out_stops_o} = {in_vertices_i, in_firsts_i, in_stops_i};
  assign {out_ends_o, out_continued_o} = {in_ends_i, in_continued_i};
  assign {out_new_line_o, out_last_o} = {in_new_line_i, in_last_i};
endmodule
