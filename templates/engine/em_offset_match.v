// Module 5. Gives each vertex its range of edges. A design that LISTS rows also keeps only the edges of the wanted
// lanes, tells module 6 which lines to fetch, and takes four cycles; any other takes none.
module em_offset_match #(
  parameter                    VERTICES     = 4,   // Vertex lanes.
  parameter                    LANES        = 16,  // Edge lanes.
  parameter                    VERTEX_BITS  = 96,  // Of a vertex as module 4 packs it.
  parameter                    OFFSET_BITS  = 32,  // Of an offset, which is {line, lane}.
  parameter                    LISTS        = 0,   // 1 if a sweep may take its rows from the active set.
  // Where, in a vertex, the property lies that says whether it has settled.
  parameter                    SETTLED_LSB  = 0,
  parameter                    SETTLED_BITS = 1,   // That property's width.
  parameter [SETTLED_BITS-1:0] UNSETTLED    = 0    // Its value until then.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The block.
  input  wire start_i,    // A pulse.
  input  wire listed_i,   // Its rows come from the active set.
  input  wire settles_i,  // A vertex that has settled is not wanted.

  // Rows with their offsets.
  input  wire                            in_valid_i,
  output wire                            in_ready_o,
  input  wire [VERTICES*32+31:0]         in_offsets_i,   // Vertex i's edges lie from offset i up to offset i + 1.
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,  // The vertex in each vertex lane.
  input  wire [VERTICES-1:0]             in_wanted_i,    // The lanes whose edges are to be read.
  input  wire                            in_last_i,      // Set on the block's last item.

  // Rows with their ranges.
  output wire                            out_valid_o,
  input  wire                            out_ready_i,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output wire                            out_last_o,
  output wire [VERTICES*OFFSET_BITS-1:0] out_begins_o,  // The offset of each vertex's first edge.
  output wire [VERTICES*OFFSET_BITS-1:0] out_ends_o,    // The offset after its last.

  // The lines of edges that listed rows need.
  output wire        lines_valid_o,
  input  wire        lines_ready_i,
  output wire [31:0] lines_first_o,  // The first line of a run.
  output wire [31:0] lines_count_o   // How many there are; never 0.
);
  if (OFFSET_BITS > 32) begin : g_bad_offset_bits OFFSET_BITS_must_not_exceed_32 stop (); end

  wire [VERTICES*32+31:0] offsets;

  genvar i;
  if (LISTS == 0) begin : g_direct
    assign {out_vertices_o, out_last_o, offsets} = {in_vertices_i, in_last_i, in_offsets_i};
    assign {out_valid_o, in_ready_o} = {in_valid_i, out_ready_i};
    assign {lines_valid_o, lines_first_o, lines_count_o} = 65'd0;
    wire unused = &{1'b0, clk_i, reset_i, start_i, listed_i, settles_i, lines_ready_i, in_wanted_i};
  end else begin : g_narrowed
    wire [VERTICES-1:0] settled;
    reg  [VERTICES-1:0] wanted_q;
    wire [VERTICES*32+31:0] offsets_q;
    reg  [3:0] full_q;
    wire advance = out_ready_i && lines_ready_i;

    for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
      assign settled[i] = settles_i && in_vertices_i[i*VERTEX_BITS+SETTLED_LSB+:SETTLED_BITS] != UNSETTLED;
    end

    always @(posedge clk_i) begin
      if (advance) {wanted_q, full_q} <= {in_wanted_i & ~settled, full_q[2:0], in_valid_i};
      if (reset_i) full_q <= 4'd0;
    end

    em_delay #(.WIDTH(VERTICES * 32 + 32), .DEPTH(1)) offset_stage (
      .clk_i(clk_i), .enable_i(advance), .data_i(in_offsets_i), .data_o(offsets_q));
    em_delay #(.WIDTH(VERTICES * VERTEX_BITS + 1), .DEPTH(4)) row_delay (
      .clk_i(clk_i), .enable_i(advance),
      .data_i({in_last_i, in_vertices_i}), .data_o({out_last_o, out_vertices_o}));
    em_row_narrower #(.VERTICES(VERTICES), .LANE_BITS($clog2(LANES))) narrower (
      .clk_i(clk_i), .enable_i(advance), .start_i(start_i), .listed_i(listed_i), .third_stage_fills_i(full_q[2]),
      .wanted_i(wanted_q), .offsets_i(offsets_q), .offsets_o(offsets),
      .first_line_o(lines_first_o), .lines_o(lines_count_o));

    assign in_ready_o    = advance;
    assign out_valid_o   = full_q[3] && lines_ready_i;
    assign lines_valid_o = full_q[3] && out_ready_i && lines_count_o != 32'd0;
  end

  for (i = 0; i < VERTICES; i = i + 1) begin : g_range
    assign out_begins_o[i*OFFSET_BITS+:OFFSET_BITS] = offsets[i*32+:OFFSET_BITS];
    assign out_ends_o[i*OFFSET_BITS+:OFFSET_BITS]   = offsets[(i+1)*32+:OFFSET_BITS];
  end

  wire unused_offsets = &{1'b0, offsets};
endmodule
