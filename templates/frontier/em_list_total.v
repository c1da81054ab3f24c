// In a gather, reduces the terms of each list, and offers the total in its closing packet: a tree across the lanes,
// then a running reduction across packets. In a push, offers pass straight through.
module em_list_total #(
  parameter                 VERTICES   = 6,   // Vertex lanes.
  parameter                 ENTRY_BITS = 21,  // Of a step.
  parameter                 TERM_BITS  = 36,  // Of a term, and of a total.
  parameter                 LATENCY    = 3,   // Of the combining kernel.
  parameter [TERM_BITS-1:0] IDENTITY   = 0    // Of that kernel.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire gathers_i,  // Stands still while a sweep runs.

  // As em_list_process gives them.
  input  wire                           in_valid_i,
  input  wire [VERTICES*ENTRY_BITS-1:0] in_steps_i,
  input  wire [VERTICES-1:0]            in_present_i,
  input  wire                           in_deposits_i,
  input  wire                           in_ends_i,
  input  wire [VERTICES*TERM_BITS-1:0]  in_terms_i,

  output wire                           out_valid_o,
  output wire [VERTICES*ENTRY_BITS-1:0] out_steps_o,
  output wire [VERTICES-1:0]            out_present_o,
  output wire                           out_deposits_o,
  output wire                           out_ends_o,
  output wire [VERTICES*TERM_BITS-1:0]  out_terms_o
);
  localparam COMBINERS = $clog2(LATENCY) + 1, TREE_LATENCY = 1 + $clog2(VERTICES) * LATENCY;
  localparam TARGET_BITS = VERTICES * (ENTRY_BITS + 1) + 1;

  if (VERTICES < 1) begin : g_bad_vertices VERTICES_must_be_at_least_1 stop (); end

  reg                            open_q, gathers_q;
  wire                           continues, closed;
  wire [TARGET_BITS-1:0]         target;
  wire [TERM_BITS-1:0]           total;
  wire [COMBINERS*TERM_BITS-1:0] left, right, result;

  always @(posedge clk_i) {open_q, gathers_q} <= {!reset_i && (in_valid_i ? !in_deposits_i : open_q), gathers_i};

  genvar i;
  // A heap, as in em_global_reduction.
  for (i = 1; i < 2 * VERTICES; i = i + 1) begin : g_node
    wire [TERM_BITS-1:0] sum;
    if (i >= VERTICES) begin : g_leaf
      wire counts = in_valid_i && !in_deposits_i && in_present_i[i-VERTICES];
      em_delay #(.WIDTH(TERM_BITS), .DEPTH(i < 1 << $clog2(VERTICES) ? 1 + LATENCY : 1)) level (
        .clk_i(clk_i), .enable_i(1'b1), .data_i(counts ? in_terms_i[(i-VERTICES)*TERM_BITS+:TERM_BITS] : IDENTITY),
        .data_o(sum));
    end else begin : g_join
      edgemill_accumulate kernel (
        .clk_i(clk_i), .enable_i(1'b1), .left_i(g_node[2*i].sum), .right_i(g_node[2*i+1].sum), .result_o(sum));
    end
  end

  for (i = 0; i < COMBINERS; i = i + 1) begin : g_combiner
    edgemill_accumulate kernel (
      .clk_i(clk_i), .enable_i(1'b1), .left_i(left[i*TERM_BITS+:TERM_BITS]), .right_i(right[i*TERM_BITS+:TERM_BITS]),
      .result_o(result[i*TERM_BITS+:TERM_BITS]));
  end

  em_flag_delay #(.DEPTH(TREE_LATENCY)) open_delay (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(open_q), .flag_o(continues));
  em_running_reduction #(.WIDTH(TERM_BITS), .LATENCY(LATENCY), .IDENTITY(IDENTITY)) reduction (
    .clk_i(clk_i), .enable_i(1'b1), .restart_i(!continues), .value_i(g_node[1].sum), .total_o(total),
    .left_o(left), .right_o(right), .result_i(result));
  em_flag_delay #(.DEPTH(TREE_LATENCY + COMBINERS * LATENCY)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(in_valid_i && in_deposits_i && gathers_q),
    .flag_o(closed));
  em_delay #(.WIDTH(TARGET_BITS), .DEPTH(TREE_LATENCY + COMBINERS * LATENCY)) target_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i({in_steps_i, in_present_i, in_ends_i}), .data_o(target));

  assign {out_valid_o, out_steps_o, out_present_o, out_ends_o, out_terms_o} =
      gathers_q ? {closed, target, {VERTICES{total}}} : {in_valid_i, in_steps_i, in_present_i, in_ends_i, in_terms_i};
  assign out_deposits_o = 1'b1;
endmodule
