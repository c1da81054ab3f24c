// Module 16. Joins the parts of a vertex that spans lines. In any step one vertex at most stays open and one at most
// closes after earlier lines, so a single running reduction serves all lanes.
//
// It moves only with a step, or to drain after the last. So stalls upstream cannot regroup a sum and change its
// rounding.
module em_carry_accumulator #(
  parameter                  VERTICES        = 4,   // Vertex lanes.
  parameter                  VERTEX_BITS     = 51,  // Of a vertex as module 4 packs it.
  parameter                  TERM_BITS       = 32,  // Of what Process gives and Reduce takes.
  parameter                  CARRY_BITS      = 64,  // Of the type in which lines are joined, which may be wider.
  parameter                  WIDEN_LATENCY   = 1,   // Of the kernel that converts to that type.
  parameter                  COMBINE_LATENCY = 1,   // Of the one that reduces in it.
  parameter                  NARROW_LATENCY  = 1,   // Of the one that converts back.
  parameter [CARRY_BITS-1:0] IDENTITY        = 0,   // Of Reduce, in that type.
  parameter                  ENABLE_FANOUT   = 2,   // Of each node of the clock enable's tree.
  parameter                  ENABLE_DELAY    = 0    // That tree's levels; 0 for none.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // Steps.
  input  wire                            in_valid_i,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,   // The vertex in each vertex lane.
  input  wire [VERTICES-1:0]             in_has_edges_i,  // The vertex has edges in this line.
  input  wire [VERTICES-1:0]             in_ends_i,       // The vertex has no edges in later lines.
  input  wire [VERTICES-1:0]             in_continued_i,  // The vertex had edges in earlier lines.
  input  wire                            in_last_i,       // Set on the block's last item.
  input  wire [VERTICES*TERM_BITS-1:0]   in_partials_i,   // The reduction of each vertex's edges in this line.

  // The same steps, in order.
  output reg                             out_valid_o,
  output reg  [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output reg  [VERTICES-1:0]             out_ends_o,
  output reg                             out_last_o,
  output reg  [VERTICES*TERM_BITS-1:0]   out_reduced_o  // The reduction of all the edges of each vertex that ends.
);
  localparam COMBINERS       = $clog2(COMBINE_LATENCY) + 1;
  localparam RUNNING_LATENCY = COMBINERS * COMBINE_LATENCY;
  localparam LATENCY         = 1 + WIDEN_LATENCY + RUNNING_LATENCY + COMBINE_LATENCY + NARROW_LATENCY;
  localparam KEPT_BITS       = 1 + VERTICES * (1 + VERTEX_BITS);

  if (COMBINE_LATENCY < 1) begin : g_bad_combine_latency COMBINE_LATENCY_must_be_at_least_1 stop (); end

  wire [VERTICES*TERM_BITS-1:0]   partials;
  wire                            last;
  wire [VERTICES-1:0]             continued, ends, has_edges;
  wire [VERTICES*VERTEX_BITS-1:0] vertices;

  // Users of the enable: this module's registers, the step's delay, the running reduction, and each kernel.
  localparam OWN = 0, STEP = 1, HISTORY = 2, KERNELS = 3, USERS = KERNELS + 4 + COMBINERS;

  wire             valid;
  wire [USERS-1:0] advance;

  em_step_enable #(.DRAIN(LATENCY), .USERS(USERS), .FANOUT(ENABLE_FANOUT), .DELAY(ENABLE_DELAY)) enable (
    .clk_i(clk_i), .reset_i(reset_i), .valid_i(in_valid_i), .last_i(in_last_i), .enable_o(advance));
  em_delay #(.WIDTH(VERTICES * (TERM_BITS + 3 + VERTEX_BITS) + 2), .DEPTH(ENABLE_DELAY)) enable_wait (
    .clk_i(clk_i), .enable_i(1'b1),
    .data_i({in_valid_i, in_partials_i, in_last_i, in_continued_i, in_ends_i, in_has_edges_i, in_vertices_i}),
    .data_o({valid, partials, last, continued, ends, has_edges, vertices}));

  wire [VERTICES-1:0] stays_open = has_edges & ~ends;
  wire [VERTICES-1:0] closes = continued & ends;

  function [TERM_BITS-1:0] partial_of(input [VERTICES-1:0] chosen, input [VERTICES*TERM_BITS-1:0] all);
    integer lane;
    begin
      partial_of = {TERM_BITS{1'b0}};
      for (lane = 0; lane < VERTICES; lane = lane + 1) begin
        partial_of = partial_of | (all[lane*TERM_BITS+:TERM_BITS] & {TERM_BITS{chosen[lane]}});
      end
    end
  endfunction

  reg  [TERM_BITS-1:0]  open_q, closing_q;
  reg  [CARRY_BITS-1:0] carry_q;
  wire [CARRY_BITS-1:0] open, closing, closing_late, running, joined;
  wire [TERM_BITS-1:0]  closed;
  wire                  restart;
  wire [COMBINERS*CARRY_BITS-1:0] left, right, result;

  always @(posedge clk_i) begin
    if (advance[OWN]) begin
      open_q    <= partial_of(stays_open, partials);
      closing_q <= partial_of(closes, partials);
      carry_q   <= running;
    end
  end

  edgemill_widen widen_open (.clk_i(clk_i), .enable_i(advance[KERNELS]), .value_i(open_q), .result_o(open));
  edgemill_widen widen_closing (.clk_i(clk_i), .enable_i(advance[KERNELS+1]), .value_i(closing_q), .result_o(closing));
  em_delay #(.WIDTH(1), .DEPTH(1 + WIDEN_LATENCY)) restart_delay (
    .clk_i(clk_i), .enable_i(advance[OWN]), .data_i(~|(stays_open & continued)), .data_o(restart));
  em_delay #(.WIDTH(CARRY_BITS), .DEPTH(RUNNING_LATENCY)) closing_delay (
    .clk_i(clk_i), .enable_i(advance[OWN]), .data_i(closing), .data_o(closing_late));

  em_running_reduction #(.WIDTH(CARRY_BITS), .LATENCY(COMBINE_LATENCY), .IDENTITY(IDENTITY)) reduction (
    .clk_i(clk_i), .enable_i(advance[HISTORY]), .restart_i(restart), .value_i(open), .total_o(running),
    .left_o(left), .right_o(right), .result_i(result));

  genvar i;
  for (i = 0; i < COMBINERS; i = i + 1) begin : g_combiner
    edgemill_carry kernel (
      .clk_i(clk_i), .enable_i(advance[KERNELS+4+i]), .left_i(left[i*CARRY_BITS+:CARRY_BITS]),
      .right_i(right[i*CARRY_BITS+:CARRY_BITS]), .result_o(result[i*CARRY_BITS+:CARRY_BITS]));
  end

  edgemill_carry close (
    .clk_i(clk_i), .enable_i(advance[KERNELS+2]), .left_i(carry_q), .right_i(closing_late), .result_o(joined));
  edgemill_narrow narrow (.clk_i(clk_i), .enable_i(advance[KERNELS+3]), .value_i(joined), .result_o(closed));

  wire                          full;
  wire [VERTICES-1:0]           closes_late;
  wire [VERTICES*TERM_BITS-1:0] partials_late;
  wire [KEPT_BITS-1:0]          kept;

  em_flag_delay #(.DEPTH(LATENCY)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(advance[OWN]), .flag_i(valid), .flag_o(full));
  em_delay #(.WIDTH(VERTICES * (1 + TERM_BITS) + KEPT_BITS), .DEPTH(LATENCY)) step_delay (
    .clk_i(clk_i), .enable_i(advance[STEP]),
    .data_i({closes, partials, last, ends, vertices}), .data_o({closes_late, partials_late, kept}));

  integer lane;
  always @(posedge clk_i) begin
    out_valid_o <= !reset_i && advance[OWN] && full;
    {out_last_o, out_ends_o, out_vertices_o} <= kept;
    for (lane = 0; lane < VERTICES; lane = lane + 1) begin
      out_reduced_o[lane*TERM_BITS+:TERM_BITS] <= closes_late[lane] ? closed : partials_late[lane*TERM_BITS+:TERM_BITS];
    end
  end
endmodule
