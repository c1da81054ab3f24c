// Runs the user's function on each common neighbour, one a cycle, and reduces each pair's terms into its record, from
// bit 1 up. It moves only with a term or a pair's end, so memory's timing cannot regroup a float sum.
module em_common_reduce #(
  parameter                 LANES           = 16,  // Of a group.
  parameter                 ID_BITS         = 19,  // Of a vertex.
  parameter                 WIDTH           = 19,  // Of a list's entry, which begins with a vertex.
  parameter                 STRIDE          = 64,  // Of a record.
  parameter                 RECORD_BITS     = 33,  // Those that are used.
  parameter                 TERM_BITS       = 32,
  parameter                 HELD_BITS       = 1,   // Of the kernel's invariants.
  parameter                 LATENCY         = 1,   // Of the kernel.
  parameter                 COMBINE_LATENCY = 1,   // Of the one that combines terms.
  parameter [TERM_BITS-1:0] IDENTITY        = 0,
  // These follow from the others.
  parameter                 LANE_BITS       = $clog2(LANES)
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The errand. The levels stand still while it runs.
  input  wire                 start_i,     // A pulse.
  input  wire [31:0]          pairs_i,     // How many there are.
  input  wire [HELD_BITS-1:0] held_i,
  input  wire                 has_room_i,  // The writer has.

  // Compared groups, from em_list_intersect.
  input  wire                       in_valid_i,
  output wire                       in_ready_o,
  input  wire [ID_BITS-1:0]         in_vertex_i,
  input  wire [ID_BITS-1:0]         in_neighbor_i,
  input  wire [STRIDE-1:0]          in_record_i,
  input  wire [LANES*WIDTH-1:0]     in_near_i,    // The vertex's.
  input  wire [LANES*WIDTH-1:0]     in_far_i,     // The neighbour's.
  input  wire [LANES-1:0]           in_hits_i,    // The lanes of the first whose vertex the second has too.
  input  wire [LANES*LANE_BITS-1:0] in_places_i,  // For each, its lane there.
  input  wire                       in_last_i,    // The pair has no more.

  // Each pair's record.
  output reg              out_valid_o,
  output reg [STRIDE-1:0] out_data_o
);
  localparam LEVELS = $clog2(COMBINE_LATENCY), DEPTH = LATENCY + (LEVELS + 1) * COMBINE_LATENCY;

  if (TERM_BITS >= STRIDE) begin : g_bad_stride STRIDE_must_exceed_TERM_BITS stop (); end

  wire                       has_pick, is_present, has_more, is_last;
  wire [LANE_BITS-1:0]       lane;
  wire [ID_BITS-1:0]         vertex, neighbor;
  wire [STRIDE-1:0]          record, late_record;
  wire [LANES*WIDTH-1:0]     near, far;
  wire [LANES*LANE_BITS-1:0] places;
  wire [WIDTH-1:0]           near_entries[0:LANES-1], far_entries[0:LANES-1];
  wire [LANE_BITS-1:0]       far_lanes[0:LANES-1];

  em_lane_picker #(.LANES(LANES), .WIDTH(2 * ID_BITS + STRIDE + LANES * (2 * WIDTH + LANE_BITS) + 1)) picker (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(in_valid_i), .in_ready_o(in_ready_o), .in_mask_i(in_hits_i),
    .in_data_i({in_vertex_i, in_neighbor_i, in_record_i, in_near_i, in_far_i, in_places_i, in_last_i}),
    .out_valid_o(has_pick), .out_ready_i(has_room_i), .out_present_o(is_present), .out_lane_o(lane),
    .out_more_o(has_more), .out_data_o({vertex, neighbor, record, near, far, places, is_last}));

  genvar i;
  for (i = 0; i < LANES; i = i + 1) begin : g_lane
    assign near_entries[i] = near[i*WIDTH+:WIDTH];
    assign far_entries[i]  = far[i*WIDTH+:WIDTH];
    assign far_lanes[i]    = places[i*LANE_BITS+:LANE_BITS];
  end

  reg [31:0]        later_pairs_q;
  reg               steps_q, present_q, ends_q, opens_q;
  reg [ID_BITS-1:0] vertex_q, neighbor_q;
  reg [STRIDE-1:0]  record_q;
  reg [WIDTH-1:0]   near_q, far_q;

  wire                            takes = has_pick && has_room_i;
  wire                            ends = takes && is_last && !has_more;
  wire                            restarts, is_done;
  wire [TERM_BITS-1:0]            term, total;
  wire [(LEVELS+1)*TERM_BITS-1:0] left, right, result;

  edgemill_common kernel (
    .clk_i(clk_i), .enable_i(steps_q), .held_i(held_i), .vertex_i({neighbor_q, vertex_q, present_q}),
    .edge_i(record_q[RECORD_BITS-1:0]), .near_i(near_q), .far_i(far_q), .term_o(term));
  em_delay #(.WIDTH(1), .DEPTH(LATENCY)) opening (
    .clk_i(clk_i), .enable_i(steps_q), .data_i(opens_q), .data_o(restarts));
  em_running_reduction #(.WIDTH(TERM_BITS), .LATENCY(COMBINE_LATENCY), .IDENTITY(IDENTITY)) running (
    .clk_i(clk_i), .enable_i(steps_q), .restart_i(restarts), .value_i(term), .total_o(total),
    .left_o(left), .right_o(right), .result_i(result));

  for (i = 0; i <= LEVELS; i = i + 1) begin : g_level
    edgemill_common_total combine (
      .clk_i(clk_i), .enable_i(steps_q), .left_i(left[i*TERM_BITS+:TERM_BITS]), .right_i(right[i*TERM_BITS+:TERM_BITS]),
      .result_o(result[i*TERM_BITS+:TERM_BITS]));
  end

  em_flag_delay #(.DEPTH(DEPTH)) ending (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(steps_q), .flag_i(ends_q), .flag_o(is_done));
  em_delay #(.WIDTH(STRIDE), .DEPTH(DEPTH)) record_delay (
    .clk_i(clk_i), .enable_i(steps_q), .data_i(record_q), .data_o(late_record));

  always @(posedge clk_i) begin
    // After the last pair, empty steps push it through.
    steps_q <= (takes && is_present) || ends || later_pairs_q == 32'd0;
    {present_q, ends_q} <= {takes && is_present, ends};
    {vertex_q, neighbor_q, record_q} <= {vertex, neighbor, record};
    {near_q, far_q} <= {near_entries[lane], far_entries[far_lanes[lane]]};
    if (steps_q) opens_q <= ends_q || !present_q;
    if (ends) later_pairs_q <= later_pairs_q - 32'd1;
    if (start_i) later_pairs_q <= pairs_i;

    out_valid_o <= steps_q && is_done;
    out_data_o  <= late_record;
    out_data_o[1+:TERM_BITS] <= total;
    if (reset_i) {later_pairs_q, opens_q, ends_q, present_q, out_valid_o} <= {32'd0, 4'b1000};
  end
endmodule
