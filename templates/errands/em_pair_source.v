// Walks the edges one at a time, and gives each as a pair of vertices with its record. If the pair's lists are to be
// compared, it also asks where the neighbour's lies.
module em_pair_source #(
  parameter ID_BITS = 19,  // Of a vertex.
  parameter STRIDE  = 32   // Of a record, whose bit 0 says whether its pair is wanted.
) (
  input  wire clk_i,
  input  wire start_i,     // A pulse that begins an errand.
  input  wire reset_i,     // Synchronous; high between runs.
  input  wire compares_i,  // Otherwise no pair is wanted.

  // Where each vertex's edges end.
  input  wire        offset_valid_i,
  output wire        offset_ready_o,
  input  wire [31:0] offset_data_i,

  // Each edge's neighbour and record.
  input  wire              neighbor_valid_i,
  output wire              neighbor_ready_o,
  input  wire [31:0]       neighbor_data_i,
  input  wire              record_valid_i,
  output wire              record_ready_o,
  input  wire [STRIDE-1:0] record_data_i,

  // The offsets before and after the neighbour's list. The first list has none before it.
  output wire        bounds_valid_o,
  input  wire        bounds_ready_i,
  output wire [31:0] bounds_first_o,
  output wire [31:0] bounds_end_o,

  // Pairs.
  output wire               out_valid_o,
  input  wire               out_ready_i,
  output reg  [ID_BITS-1:0] out_vertex_o,
  output wire [ID_BITS-1:0] out_neighbor_o,
  output wire               out_wanted_o,
  output wire [STRIDE-1:0]  out_record_o,  // Its bit 0 now says whether the edge before had the same two ends.
  output reg  [31:0]        out_first_o,   // Where the vertex's own list lies.
  output reg  [31:0]        out_end_o
);
  if (ID_BITS > 32) begin : g_bad_ids ID_BITS_must_not_exceed_32 stop (); end

  reg [31:0]        edge_q;
  reg [ID_BITS-1:0] previous_q;
  reg               has_previous_q;

  wire has_edge = !offset_ready_o && neighbor_valid_i && record_valid_i;
  wire moves = out_valid_o && out_ready_i;

  always @(posedge clk_i) begin
    if (moves) {edge_q, previous_q, has_previous_q} <= {edge_q + 32'd1, out_neighbor_o, 1'b1};
    if (offset_valid_i && offset_ready_o)
      {out_vertex_o, out_first_o, out_end_o, has_previous_q} <= {out_vertex_o + 1'b1, out_end_o, offset_data_i, 1'b0};
    if (start_i || reset_i) {out_vertex_o, out_end_o, edge_q} <= {{ID_BITS{1'b1}}, 64'd0};
  end

  assign offset_ready_o = edge_q == out_end_o;
  assign {neighbor_ready_o, record_ready_o} = {2{moves}};
  assign out_valid_o    = has_edge && bounds_ready_i;
  assign out_neighbor_o = neighbor_data_i[ID_BITS-1:0];
  assign out_wanted_o   = compares_i && record_data_i[0];
  assign out_record_o   = {record_data_i[STRIDE-1:1], has_previous_q && previous_q == out_neighbor_o};
  assign bounds_valid_o = has_edge && out_ready_i && out_wanted_o;
  assign bounds_first_o = neighbor_data_i - {31'd0, |out_neighbor_o};
  assign bounds_end_o   = neighbor_data_i + 32'd1;
endmodule
