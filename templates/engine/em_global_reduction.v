// Reduces the terms of every vertex of a sweep: a tree across the lanes, then a running reduction across steps, which
// like module 16's moves only with a step.
module em_global_reduction #(
  parameter             VERTICES      = 4,   // Vertex lanes.
  parameter             WIDTH         = 64,  // Of a term, and of the total.
  parameter             LATENCY       = 1,   // Of the combining kernel.
  parameter [WIDTH-1:0] IDENTITY      = 0,   // Of that kernel.
  parameter             ENABLE_FANOUT = 2,   // Of each node of the clock enable's tree.
  parameter             ENABLE_DELAY  = 0    // That tree's levels; 0 for none.
) (
  input  wire clk_i,
  input  wire reset_i,    // Synchronous; high between runs.
  input  wire restart_i,  // A pulse: the next step begins a new total.

  // Steps.
  input  wire                      valid_i,    // There is one in this cycle.
  input  wire                      last_i,     // It is its block's last.
  input  wire [VERTICES-1:0]       present_i,  // The lanes whose terms count.
  input  wire [VERTICES*WIDTH-1:0] terms_i,    // Each lane's term.

  // The result.
  output reg              done_o,  // A pulse, once a last step has been added.
  output reg  [WIDTH-1:0] total_o  // The total so far, from each such pulse.
);
  localparam COMBINERS    = $clog2(LATENCY) + 1;
  localparam USERS        = COMBINERS + 1;
  localparam TREE_LATENCY = 1 + $clog2(VERTICES) * LATENCY;
  localparam PADDING      = ENABLE_DELAY >= TREE_LATENCY ? ENABLE_DELAY + 1 - TREE_LATENCY : 0;

  if (VERTICES < 1) begin : g_bad_vertices VERTICES_must_be_at_least_1 stop (); end

  wire                       valid_early, last_early, finished;
  wire [USERS-1:0]           advance;
  reg                        first_q;
  wire [WIDTH-1:0]           value, running;
  wire [COMBINERS*WIDTH-1:0] left, right, result;

  genvar i;
  // A heap: node i joins nodes 2i and 2i + 1, and the lanes are its leaves. Those nearer the root wait for the others.
  for (i = 1; i < 2 * VERTICES; i = i + 1) begin : g_node
    wire [WIDTH-1:0] sum;
    if (i >= VERTICES) begin : g_leaf
      reg [WIDTH-1:0] term_q;
      always @(posedge clk_i)
        term_q <= valid_i && present_i[i-VERTICES] ? terms_i[(i-VERTICES)*WIDTH+:WIDTH] : IDENTITY;
      em_delay #(.WIDTH(WIDTH), .DEPTH(i < 1 << $clog2(VERTICES) ? LATENCY : 0)) level (
        .clk_i(clk_i), .enable_i(1'b1), .data_i(term_q), .data_o(sum));
    end else begin : g_join
      edgemill_total kernel (
        .clk_i(clk_i), .enable_i(1'b1), .left_i(g_node[2*i].sum), .right_i(g_node[2*i+1].sum), .result_o(sum));
    end
  end

  for (i = 0; i < COMBINERS; i = i + 1) begin : g_combiner
    edgemill_total kernel (
      .clk_i(clk_i), .enable_i(advance[1+i]),
      .left_i(left[i*WIDTH+:WIDTH]), .right_i(right[i*WIDTH+:WIDTH]), .result_o(result[i*WIDTH+:WIDTH]));
  end

  em_delay #(.WIDTH(WIDTH), .DEPTH(PADDING)) padding (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(g_node[1].sum), .data_o(value));
  em_flag_delay #(.DEPTH(TREE_LATENCY + PADDING - ENABLE_DELAY)) valid_delay (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(valid_i), .flag_o(valid_early));
  em_flag_delay #(.DEPTH(TREE_LATENCY + PADDING - ENABLE_DELAY)) last_delay (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(valid_i && last_i), .flag_o(last_early));
  em_flag_delay #(.DEPTH(ENABLE_DELAY + COMBINERS * LATENCY)) finish_delay (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(last_early), .flag_o(finished));
  em_step_enable #(.DRAIN(COMBINERS * LATENCY), .USERS(USERS), .FANOUT(ENABLE_FANOUT), .DELAY(ENABLE_DELAY)) enable (
    .clk_i(clk_i), .reset_i(reset_i), .valid_i(valid_early), .last_i(last_early), .enable_o(advance));

  em_running_reduction #(.WIDTH(WIDTH), .LATENCY(LATENCY), .IDENTITY(IDENTITY)) reduction (
    .clk_i(clk_i), .enable_i(advance[0]), .restart_i(first_q), .value_i(value), .total_o(running),
    .left_o(left), .right_o(right), .result_i(result));

  always @(posedge clk_i) begin
    if (finished) total_o <= running;
    first_q <= restart_i || (first_q && !advance[0]);
    done_o  <= finished && !reset_i;
  end
endmodule
