// Module 8. Joins each step with its line of neighbours and of any weights. The line stays in a register for the steps
// that use it again. A step leaves a cycle later, as two streams that move together.
module em_edge_join #(
  parameter VERTICES    = 4,    // Vertex lanes.
  parameter LANES       = 16,   // Edge lanes.
  parameter VERTEX_BITS = 51,   // Of a vertex as module 4 packs it.
  parameter ID_BITS     = 32,   // Of a neighbour in memory.
  parameter SLOT_BITS   = 19,   // Of a vertex's place on chip.
  parameter WEIGHT_BITS = 0,    // 0 if no sweep reads weights.
  parameter BEAT_BITS   = 512,  // Of the memory port.
  // These follow from the others.
  parameter EDGE_BITS   = WEIGHT_BITS == 0 ? 1 : WEIGHT_BITS,
  parameter STREAMS     = WEIGHT_BITS == 0 ? 1 : 2,
  parameter OWNER_BITS  = VERTICES == 1 ? 1 : $clog2(VERTICES),
  parameter BOUND_BITS  = $clog2(LANES) + 1
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The block.
  input  wire fetch_i,          // A pulse as new ranges are requested, which drops what is left of the old.
  input  wire reads_weights_i,  // Each line waits for its weights too.
  output reg  drained_o,        // A pulse once the block needs no more from memory.

  // Steps, from module 7.
  input  wire                            in_valid_i,
  output wire                            in_ready_o,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,   // The vertex in each vertex lane.
  input  wire [VERTICES*BOUND_BITS-1:0]  in_firsts_i,     // Each vertex's first edge lane in this line.
  input  wire [VERTICES*BOUND_BITS-1:0]  in_stops_i,      // The lane after its last.
  input  wire [VERTICES-1:0]             in_ends_i,       // The vertex has no edges in later lines.
  input  wire [VERTICES-1:0]             in_continued_i,  // The vertex had edges in earlier lines.
  input  wire                            in_new_line_i,   // The step before used another line.
  input  wire                            in_last_i,       // Set on the block's last item.
  input  wire [LANES-1:0]                in_present_i,    // The lanes that hold an edge.
  input  wire [OWNER_BITS*LANES-1:0]     in_owners_i,     // For each bit of a vertex lane's number, a bit an edge lane.

  // The streams of neighbours and of weights.
  input  wire [STREAMS-1:0]           beat_valid_i,
  output wire [STREAMS-1:0]           beat_ready_o,
  input  wire [STREAMS*BEAT_BITS-1:0] beat_data_i,

  // What the vertex cache is to look up.
  output wire                       lookup_valid_o,
  input  wire                       lookup_ready_i,
  output wire [LANES*SLOT_BITS-1:0] lookup_slots_o,    // Each edge lane's neighbour.
  output reg  [LANES-1:0]           lookup_present_o,  // The lanes that hold an edge.

  // The rest of the step, which waits for the cache's answers.
  output wire                            context_valid_o,
  input  wire                            context_ready_i,
  output reg  [VERTICES*VERTEX_BITS-1:0] context_vertices_o,
  output reg  [VERTICES*BOUND_BITS-1:0]  context_firsts_o,
  output reg  [VERTICES*BOUND_BITS-1:0]  context_stops_o,
  output reg  [VERTICES-1:0]             context_ends_o,
  output reg  [VERTICES-1:0]             context_continued_o,
  output reg                             context_last_o,
  output reg  [OWNER_BITS*LANES-1:0]     context_owners_o,
  output wire [LANES*EDGE_BITS-1:0]      context_weights_o  // Each edge lane's weight.
);
  if (SLOT_BITS > ID_BITS) begin : g_bad_slot_bits SLOT_BITS_must_not_exceed_ID_BITS stop (); end

  reg                     full_q;
  reg                     has_line_q;
  reg [LANES*ID_BITS-1:0] ids_q;

  wire [LANES*ID_BITS-1:0] ids;
  wire ids_valid, weights_valid;
  wire free = !full_q || (lookup_ready_i && context_ready_i);
  wire take = in_valid_i && in_ready_o;
  wire needs_line = |in_present_i && (in_new_line_i || !has_line_q);
  wire take_line = take && needs_line;

  em_unpacker #(.WIDTH(LANES * ID_BITS), .BEAT_BITS(BEAT_BITS)) id_unpacker (
    .clk_i(clk_i), .reset_i(reset_i),
    .beat_valid_i(beat_valid_i[0]), .beat_ready_o(beat_ready_o[0]), .beat_data_i(beat_data_i[0+:BEAT_BITS]),
    .discard_i(fetch_i), .item_valid_o(ids_valid), .item_ready_i(take_line), .item_data_o(ids));

  always @(posedge clk_i) begin
    if (take) begin
      {context_vertices_o, context_firsts_o, context_stops_o} <= {in_vertices_i, in_firsts_i, in_stops_i};
      {context_ends_o, context_continued_o, context_last_o} <= {in_ends_i, in_continued_i, in_last_i};
      {context_owners_o, lookup_present_o} <= {in_owners_i, in_present_i};
      has_line_q <= |in_present_i || (has_line_q && !in_new_line_i);
    end
    if (take_line) ids_q <= ids;
    full_q    <= !reset_i && (take || !free);
    drained_o <= take && in_last_i;
  end

  genvar j;
  for (j = 0; j < LANES; j = j + 1) begin : g_lookup
    assign lookup_slots_o[j*SLOT_BITS+:SLOT_BITS] = ids_q[j*ID_BITS+:SLOT_BITS];
  end

  if (WEIGHT_BITS == 0) begin : g_unweighted
    assign context_weights_o = {LANES{1'b0}};
    assign weights_valid     = 1'b0;
  end else begin : g_weighted
    wire [LANES*WEIGHT_BITS-1:0] weights;
    reg  [LANES*WEIGHT_BITS-1:0] weights_q;

    em_unpacker #(.WIDTH(LANES * WEIGHT_BITS), .BEAT_BITS(BEAT_BITS)) weight_unpacker (
      .clk_i(clk_i), .reset_i(reset_i),
      .beat_valid_i(beat_valid_i[1]), .beat_ready_o(beat_ready_o[1]), .beat_data_i(beat_data_i[BEAT_BITS+:BEAT_BITS]),
      .discard_i(fetch_i), .item_valid_o(weights_valid), .item_ready_i(take_line), .item_data_o(weights));

    always @(posedge clk_i) if (take_line) weights_q <= weights;

    assign context_weights_o = weights_q;
  end

  wire unused = &{1'b0, ids_q};

  assign in_ready_o      = free && (!needs_line || (ids_valid && (weights_valid || !reads_weights_i)));
  assign lookup_valid_o  = full_q && context_ready_i;
  assign context_valid_o = full_q && lookup_ready_i;
endmodule
