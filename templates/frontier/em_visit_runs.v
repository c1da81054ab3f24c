// Gives the drain the host's runs in a full sweep, and a run for each visit in a thin one. A thin sweep has no tiles:
// the steps of its window lie in the first buffer of accumulators, in order.
module em_visit_runs #(
  parameter VERTICES = 6  // Vertex lanes.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire [3:0]  shift_i,   // A granule has 2^shift_i steps.
  input  wire        thin_i,    // Stands still while a sweep runs, like the next.
  input  wire [31:0] window_i,  // The first step in the accumulators.

  // As em_walk gives them.
  input  wire        visit_valid_i,
  output wire        visit_ready_o,
  input  wire [31:0] visit_step_i,
  input  wire        visit_last_i,

  // As em_drain takes them.
  input  wire                in_valid_i,
  output wire                in_ready_o,
  input  wire [10:0]         in_steps_i,
  input  wire                in_buffered_i,
  input  wire                in_buffer_i,
  input  wire                in_opens_i,
  input  wire                in_closes_i,
  input  wire                in_last_i,
  input  wire [VERTICES-1:0] in_ends_i,

  output wire                out_valid_o,
  input  wire                out_ready_i,
  output wire [10:0]         out_steps_o,
  output wire                out_buffered_o,
  output wire                out_buffer_o,
  output wire                out_opens_o,
  output wire                out_closes_o,
  output wire                out_last_o,
  output wire [VERTICES-1:0] out_ends_o,

  // With a visit's run: its first step, and how far that lies into the window.
  output wire [31:0] step_o,
  output wire [31:0] place_o
);
  reg  [10:0] steps_q;
  wire [32:0] place = {1'b0, visit_step_i} - {1'b0, window_i};
  wire        visits, buffered, last;

  always @(posedge clk_i) steps_q <= 11'd1 << shift_i;

  em_skid_buffer #(.WIDTH(66)) placed (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(visit_valid_i), .in_ready_o(visit_ready_o),
    .in_data_i({!place[32], visit_last_i, place[31:0], visit_step_i}),
    .out_valid_o(visits), .out_ready_i(out_ready_i), .out_data_o({buffered, last, place_o, step_o}));

  assign in_ready_o = out_ready_i && !thin_i;
  assign {out_valid_o, out_steps_o, out_buffered_o, out_buffer_o, out_opens_o, out_closes_o, out_last_o, out_ends_o} =
      thin_i ? {visits, steps_q, buffered, 3'b000, last, {VERTICES{1'b1}}}
             : {in_valid_i, in_steps_i, in_buffered_i, in_buffer_i, in_opens_i, in_closes_i, in_last_i, in_ends_i};
endmodule
