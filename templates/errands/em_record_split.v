// Takes the edges' new records out of module 14's terms, and puts them back into whole lines.
module em_record_split #(
  parameter VERTICES    = 4,   // Vertex lanes.
  parameter LANES       = 16,  // Edge lanes.
  parameter VERTEX_BITS = 96,  // Of a vertex as module 4 packs it.
  parameter TERM_BITS   = 32,  // Of what Reduce takes.
  parameter RECORD_BITS = 32,  // Those that are used.
  parameter STRIDE      = 32,  // What a record takes in memory.
  // These follow from the others.
  parameter RESULT_BITS = 1 + RECORD_BITS + TERM_BITS,
  parameter LANE_BITS   = $clog2(LANES)
) (
  input  wire clk_i,
  input  wire reset_i,   // Synchronous; high between runs.
  input  wire writes_i,  // Otherwise no line leaves. It stands still during a block.

  // Steps, from module 14.
  input  wire                            in_valid_i,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,   // The vertex in each vertex lane.
  input  wire [VERTICES*LANE_BITS-1:0]   in_picks_i,      // Each vertex's last edge lane.
  input  wire [VERTICES-1:0]             in_has_edges_i,  // The vertex has edges in this line.
  input  wire [VERTICES-1:0]             in_ends_i,       // The vertex has no edges in later lines.
  input  wire [VERTICES-1:0]             in_continued_i,  // The vertex had edges in earlier lines.
  input  wire                            in_last_i,       // Set on the block's last item.
  input  wire [LANES-1:0]                in_heads_i,      // The edge lanes at which a vertex opens.
  input  wire [LANES*RESULT_BITS-1:0]    in_terms_i,      // For each lane, {it holds an edge, record, term}.

  // The same steps, in the same cycle.
  output wire                            out_valid_o,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output wire [VERTICES*LANE_BITS-1:0]   out_picks_o,
  output wire [VERTICES-1:0]             out_has_edges_o,
  output wire [VERTICES-1:0]             out_ends_o,
  output wire [VERTICES-1:0]             out_continued_o,
  output wire                            out_last_o,
  output wire [LANES-1:0]                out_heads_o,
  output wire [LANES*TERM_BITS-1:0]      out_terms_o,

  // Lines of records. The block's last may be filled up with zeros.
  output reg                     line_valid_o,
  output wire [LANES*STRIDE-1:0] line_data_o,
  output reg                     end_o  // A pulse, with that line or after it.
);
  if (RECORD_BITS > STRIDE) begin : g_bad_stride STRIDE_must_be_at_least_RECORD_BITS stop (); end

  reg              is_begun_q;
  wire [LANES-1:0] present;
  wire             takes = in_valid_i && writes_i;
  wire             is_whole = present[LANES-1] || (in_last_i && (is_begun_q || |present));

  genvar j;
  for (j = 0; j < LANES; j = j + 1) begin : g_lane
    wire [RECORD_BITS-1:0] record;
    reg  [RECORD_BITS-1:0] record_q;
    wire [STRIDE:0]        padded = {{(STRIDE + 1 - RECORD_BITS){1'b0}}, record_q};
    wire                   unused = padded[STRIDE];

    assign {present[j], record, out_terms_o[j*TERM_BITS+:TERM_BITS]} = in_terms_i[j*RESULT_BITS+:RESULT_BITS];
    assign line_data_o[j*STRIDE+:STRIDE] = padded[STRIDE-1:0];

    always @(posedge clk_i) begin
      if (takes && present[j]) record_q <= record;
      else if (!is_begun_q) record_q <= {RECORD_BITS{1'b0}};
    end
  end

  always @(posedge clk_i) begin
    line_valid_o <= takes && is_whole;
    end_o        <= takes && in_last_i;
    if (takes) is_begun_q <= !is_whole && (is_begun_q || |present);
    if (reset_i) {line_valid_o, end_o, is_begun_q} <= 3'd0;
  end

  assign {out_valid_o, out_vertices_o, out_picks_o} = {in_valid_i, in_vertices_i, in_picks_i};
  assign {out_has_edges_o, out_ends_o, out_continued_o} = {in_has_edges_i, in_ends_i, in_continued_i};
  assign {out_last_o, out_heads_o} = {in_last_i, in_heads_i};
endmodule
