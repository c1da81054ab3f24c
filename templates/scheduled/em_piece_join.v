// Joins the pieces of a hub, which has so many edges that one accumulator could not take them fast enough.
//
// Each slot's result goes on to the slot that comes DISTANCE steps and one lane later, unless it ends a vertex. So a
// hub's pieces lie in different banks, and one combining kernel a lane has time for each. Steps may come at any pace.
module em_piece_join #(
  parameter                 VERTICES  = 6,   // Vertex lanes.
  parameter                 TERM_BITS = 36,  // Of an accumulator.
  parameter                 LATENCY   = 3,   // Of the combining kernel.
  parameter [TERM_BITS-1:0] IDENTITY  = 0,   // Of that kernel.
  parameter                 DISTANCE  = 5    // In steps.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire                          pieces_valid_i,
  input  wire [VERTICES*TERM_BITS-1:0] pieces_terms_i,
  input  wire [VERTICES-1:0]           pieces_keeps_i,  // The lanes whose results go on.

  // The same steps, LATENCY + 1 cycles later.
  output wire                          reduced_valid_o,
  output wire [VERTICES*TERM_BITS-1:0] reduced_terms_o
);
  localparam RING_BITS = $clog2(DISTANCE + 2);

  if (DISTANCE < LATENCY + 2) begin : g_bad_distance DISTANCE_must_be_at_least_LATENCY_plus_2 stop (); end

  reg [RING_BITS-1:0] entering_q, leaving_q;

  em_flag_delay #(.DEPTH(LATENCY + 1)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(pieces_valid_i), .flag_o(reduced_valid_o));

  always @(posedge clk_i) begin
    if (pieces_valid_i) entering_q <= entering_q + 1'b1;
    if (reduced_valid_o) leaving_q <= leaving_q + 1'b1;
    if (reset_i) {entering_q, leaving_q} <= {(2 * RING_BITS){1'b0}};
  end

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    localparam integer BEFORE = (i + VERTICES - 1) % VERTICES, STEPS_BACK = i == 0 ? DISTANCE + 1 : DISTANCE;

    (* ram_style = "distributed" *) reg [TERM_BITS-1:0] ring[0:(1 << RING_BITS) - 1];
    reg  [TERM_BITS-1:0] earlier_q, piece_q;
    wire [RING_BITS-1:0] oldest = entering_q - STEPS_BACK[RING_BITS-1:0];
    wire                 continues;

    em_flag_delay #(.DEPTH(STEPS_BACK)) kept (
      .clk_i(clk_i), .reset_i(reset_i), .enable_i(pieces_valid_i), .flag_i(pieces_keeps_i[BEFORE]), .flag_o(continues));

    always @(posedge clk_i) begin
      if (reduced_valid_o) ring[leaving_q] <= reduced_terms_o[BEFORE*TERM_BITS+:TERM_BITS];
      earlier_q <= continues ? ring[oldest] : IDENTITY;
      piece_q   <= pieces_terms_i[i*TERM_BITS+:TERM_BITS];
    end

    edgemill_accumulate kernel (
      .clk_i(clk_i), .enable_i(1'b1), .left_i(earlier_q), .right_i(piece_q),
      .result_o(reduced_terms_o[i*TERM_BITS+:TERM_BITS]));
  end
endmodule
