// Module 5. Gives each vertex its range of edges, from two neighbouring offsets.
module em_offset_match #(
  parameter VERTICES    = 4,   // Vertex lanes.
  parameter VERTEX_BITS = 96,  // Of a vertex as module 4 packs it.
  parameter OFFSET_BITS = 32   // Of an offset, which is {line, lane}.
) (
  // Rows with their offsets.
  input  wire                            in_valid_i,
  output wire                            in_ready_o,
  input  wire [VERTICES*32+31:0]         in_offsets_i,   // Vertex i's edges lie from offset i up to offset i + 1.
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,  // The vertex in each vertex lane.
  input  wire                            in_last_i,      // Set on the block's last item.

  // The same rows with their ranges, in the same cycle.
  output wire                            out_valid_o,
  input  wire                            out_ready_i,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output wire                            out_last_o,
  output wire [VERTICES*OFFSET_BITS-1:0] out_begins_o,  // The offset of each vertex's first edge.
  output wire [VERTICES*OFFSET_BITS-1:0] out_ends_o     // The offset after its last.
);
  if (OFFSET_BITS > 32) begin : g_bad_offset_bits OFFSET_BITS_must_not_exceed_32 stop (); end

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_range
    assign out_begins_o[i*OFFSET_BITS+:OFFSET_BITS] = in_offsets_i[i*32+:OFFSET_BITS];
    assign out_ends_o[i*OFFSET_BITS+:OFFSET_BITS]   = in_offsets_i[(i+1)*32+:OFFSET_BITS];
  end

  wire unused = &{1'b0, in_offsets_i};

  assign {out_valid_o, in_ready_o} = {in_valid_i, out_ready_i};
  assign {out_vertices_o, out_last_o} = {in_vertices_i, in_last_i};
endmodule
