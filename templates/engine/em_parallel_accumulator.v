// Module 15. A segmented Sklansky prefix network of the user's Reduce, after which a vertex's last lane holds the
// reduction of its edges in this line. Picks those.
module em_parallel_accumulator #(
  parameter                 VERTICES    = 4,   // Vertex lanes.
  parameter                 LANES       = 16,  // Edge lanes.
  parameter                 VERTEX_BITS = 51,  // Of a vertex as module 4 packs it.
  parameter                 TERM_BITS   = 32,  // Of what Process gives and Reduce takes.
  parameter                 LATENCY     = 1,   // Of the combining kernel.
  parameter [TERM_BITS-1:0] IDENTITY    = 0,   // Of Reduce.
  // These follow from the others.
  parameter                 LANE_BITS   = $clog2(LANES)
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // Steps.
  input  wire                            in_valid_i,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,   // The vertex in each vertex lane.
  input  wire [VERTICES*LANE_BITS-1:0]   in_picks_i,      // Each vertex's last edge lane.
  input  wire [VERTICES-1:0]             in_has_edges_i,  // The vertex has edges in this line.
  input  wire [VERTICES-1:0]             in_ends_i,       // The vertex has no edges in later lines.
  input  wire [VERTICES-1:0]             in_continued_i,  // The vertex had edges in earlier lines.
  input  wire                            in_last_i,       // Set on the block's last item.
  input  wire [LANES-1:0]                in_heads_i,      // The edge lanes at which a vertex opens.
  input  wire [LANES*TERM_BITS-1:0]      in_terms_i,      // What Process made of each edge.

  // The same steps, LANE_BITS * LATENCY + 1 cycles later.
  output wire                            out_valid_o,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output reg  [VERTICES-1:0]             out_has_edges_o,
  output reg  [VERTICES-1:0]             out_ends_o,
  output reg  [VERTICES-1:0]             out_continued_o,
  output wire                            out_last_o,
  output reg  [VERTICES*TERM_BITS-1:0]   out_partials_o  // The reduction of each vertex's edges in this line.
);
  localparam LEVELS = LANE_BITS;

  if (LANES < 2) begin : g_bad_lanes LANES_must_be_at_least_2 stop (); end

  wire [VERTICES*LANE_BITS-1:0] picks;
  wire [VERTICES-1:0]           has_edges, ends, continued;
  wire [TERM_BITS-1:0]          prefixes[0:LANES-1];

  em_flag_delay #(.DEPTH(LEVELS * LATENCY + 1)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(in_valid_i), .flag_o(out_valid_o));
  em_delay #(.WIDTH(VERTICES * (LANE_BITS + 3)), .DEPTH(LEVELS * LATENCY)) pick_delay (
    .clk_i(clk_i), .enable_i(1'b1),
    .data_i({in_continued_i, in_ends_i, in_has_edges_i, in_picks_i}), .data_o({continued, ends, has_edges, picks}));
  em_delay #(.WIDTH(VERTICES * VERTEX_BITS + 1), .DEPTH(LEVELS * LATENCY + 1)) vertex_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i({in_last_i, in_vertices_i}), .data_o({out_last_o, out_vertices_o}));

  genvar level, j;
  for (level = 0; level < LEVELS; level = level + 1) begin : g_level
    // A lane is cut off from the lower half of its block when a vertex opens in between.
    wire [LANES-1:0] cut_d, cut;
    em_delay #(.WIDTH(LANES), .DEPTH(level * LATENCY)) cut_delay (
      .clk_i(clk_i), .enable_i(1'b1), .data_i(cut_d), .data_o(cut));
    wire unused = &{1'b0, cut};

    for (j = 0; j < LANES; j = j + 1) begin : g_lane
      localparam HALF = j >> level << level;
      wire [TERM_BITS-1:0] value, result;

      if (level == 0) begin : g_term
        assign value = in_terms_i[j*TERM_BITS+:TERM_BITS];
      end else begin : g_earlier
        assign value = g_level[level-1].g_lane[j].result;
      end

      if ((j >> level) % 2 == 1) begin : g_combine
        assign cut_d[j] = |in_heads_i[j:HALF];
        edgemill_combine kernel (
          .clk_i(clk_i), .enable_i(1'b1),
          .left_i(cut[j] ? IDENTITY : g_level[level].g_lane[HALF-1].value), .right_i(value), .result_o(result));
      end else begin : g_pass
        assign cut_d[j] = 1'b0;
        em_delay #(.WIDTH(TERM_BITS), .DEPTH(LATENCY)) pass (
          .clk_i(clk_i), .enable_i(1'b1), .data_i(value), .data_o(result));
      end
    end
  end

  for (j = 0; j < LANES; j = j + 1) begin : g_prefix
    assign prefixes[j] = g_level[LEVELS-1].g_lane[j].result;
  end

  integer i;
  always @(posedge clk_i) begin
    {out_has_edges_o, out_ends_o, out_continued_o} <= {has_edges, ends, continued};
    for (i = 0; i < VERTICES; i = i + 1) begin
      out_partials_o[i*TERM_BITS+:TERM_BITS] <= has_edges[i] ? prefixes[picks[i*LANE_BITS+:LANE_BITS]] : IDENTITY;
    end
  end

  wire unused = &{1'b0, in_heads_i[0]};
endmodule
