// A carry accumulator with a running total in each vertex lane, where Edgemill's has one total that all lanes share.
// A total must be ready for the next step, so the program's Reduce has to take one cycle, as that of integers does.
module per_lane_accumulator #(
  parameter VERTICES = 4, VERTEX_BITS = 51, TERM_BITS = 32, CARRY_BITS = 32,
  parameter WIDEN_LATENCY = 0, COMBINE_LATENCY = 1, NARROW_LATENCY = 0,
  parameter [CARRY_BITS-1:0] IDENTITY = 0,
  parameter ENABLE_FANOUT = 2, ENABLE_DELAY = 0
) (
  input  wire clk_i,
  input  wire reset_i,

  input  wire                            in_valid_i,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,
  input  wire [VERTICES-1:0]             in_has_edges_i,
  input  wire [VERTICES-1:0]             in_ends_i,
  input  wire [VERTICES-1:0]             in_continued_i,
  input  wire                            in_last_i,
  input  wire [VERTICES*TERM_BITS-1:0]   in_partials_i,

  output reg                             out_valid_o,
  output reg  [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output reg  [VERTICES-1:0]             out_ends_o,
  output reg                             out_last_o,
  output wire [VERTICES*TERM_BITS-1:0]   out_reduced_o
);
  if (COMBINE_LATENCY != 1 || CARRY_BITS != TERM_BITS) begin : g_too_slow
    this_accumulator_needs_a_Reduce_of_one_cycle stop ();
  end

  genvar lane;
  for (lane = 0; lane < VERTICES; lane = lane + 1) begin : g_lane
    wire [TERM_BITS-1:0] total;
    wire [TERM_BITS-1:0] so_far = in_continued_i[lane] ? total : IDENTITY;

    edgemill_carry combine (
      .clk_i(clk_i), .enable_i(in_valid_i),
      .left_i(so_far), .right_i(in_partials_i[lane*TERM_BITS+:TERM_BITS]), .result_o(total));

    assign out_reduced_o[lane*TERM_BITS+:TERM_BITS] = total;
  end

  always @(posedge clk_i) begin
    out_valid_o    <= in_valid_i && !reset_i;
    out_vertices_o <= in_vertices_i;
    out_ends_o     <= in_ends_i;
    out_last_o     <= in_last_i;
  end
endmodule
