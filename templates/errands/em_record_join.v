// Gives each edge of a step its record, which holds its properties. An edge's record lies in the records as its
// neighbour does in the neighbours. A line of them serves every step until one reaches its last lane.
module em_record_join #(
  parameter VERTICES    = 4,    // Vertex lanes.
  parameter LANES       = 16,   // Edge lanes.
  parameter VERTEX_BITS = 51,   // Of a vertex as module 4 packs it.
  parameter WEIGHT_BITS = 1,    // 1 if there is none.
  parameter RECORD_BITS = 32,   // Those that are used.
  parameter STRIDE      = 32,   // What a record takes in memory.
  parameter BEAT_BITS   = 512,  // Of the memory port.
  // These follow from the others.
  parameter EDGE_BITS   = 1 + RECORD_BITS + WEIGHT_BITS,
  parameter OWNER_BITS  = VERTICES == 1 ? 1 : $clog2(VERTICES),
  parameter BOUND_BITS  = $clog2(LANES) + 1
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep and its block. The levels stand still while that runs.
  input  wire        start_i,            // A pulse.
  input  wire        reads_i,            // Otherwise every record is zero.
  input  wire        writes_i,
  input  wire [63:0] records_i,          // The address of the records.
  input  wire [63:0] neighbors_i,        // That of the neighbours.
  input  wire [63:0] block_neighbors_i,  // That of the block's.
  input  wire [31:0] block_beats_i,      // Their length.

  // The block's range of records, for their reader and their writer.
  output reg         read_o,      // A pulse.
  output reg         write_o,     // Another.
  output reg  [63:0] address_o,
  output reg  [31:0] beats_o,
  output reg  [31:0] lines_o,
  input  wire        has_room_i,  // The writer has.

  // Lines of records.
  input  wire                    line_valid_i,
  output wire                    line_ready_o,
  input  wire [LANES*STRIDE-1:0] line_data_i,

  // Steps, from module 8.
  input  wire                            in_valid_i,
  output wire                            in_ready_o,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,   // The vertex in each vertex lane.
  input  wire [VERTICES*BOUND_BITS-1:0]  in_firsts_i,     // Each vertex's first edge lane in this line.
  input  wire [VERTICES*BOUND_BITS-1:0]  in_stops_i,      // The lane after its last.
  input  wire [VERTICES-1:0]             in_ends_i,       // The vertex has no edges in later lines.
  input  wire [VERTICES-1:0]             in_continued_i,  // The vertex had edges in earlier lines.
  input  wire [LANES*WEIGHT_BITS-1:0]    in_weights_i,    // Each edge lane's weight.
  input  wire [OWNER_BITS*LANES-1:0]     in_owners_i,     // For each bit of a vertex lane's number, a bit an edge lane.
  input  wire                            in_last_i,       // Set on the block's last item.

  // The same steps, in the same cycle.
  output wire                            out_valid_o,
  input  wire                            out_ready_i,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,
  output wire [VERTICES*BOUND_BITS-1:0]  out_firsts_o,
  output wire [VERTICES*BOUND_BITS-1:0]  out_stops_o,
  output wire [VERTICES-1:0]             out_ends_o,
  output wire [VERTICES-1:0]             out_continued_o,
  output wire [LANES*EDGE_BITS-1:0]      out_weights_o,   // For each lane, {it holds an edge, record, weight}.
  output wire [OWNER_BITS*LANES-1:0]     out_owners_o,
  output wire                            out_last_o
);
  localparam GROWTH = $clog2(STRIDE / 32);

  if (LANES != 1 << $clog2(LANES)) begin : g_bad_lanes LANES_must_be_a_power_of_2 stop (); end

  reg [63:0]         offset_q;
  reg                starts_q;
  reg                drains_q;  // The block's last line, and any that only pad its range, are of no more use.
  reg [LANES-1:0]    present;
  reg [VERTICES-1:0] has_edges, reaches_end;

  integer i;
  always @* begin
    present = {LANES{1'b0}};
    for (i = 0; i < VERTICES; i = i + 1) begin
      has_edges[i]   = in_firsts_i[i*BOUND_BITS+:BOUND_BITS] != in_stops_i[i*BOUND_BITS+:BOUND_BITS];
      reaches_end[i] = !in_firsts_i[(i+1)*BOUND_BITS-1] && in_stops_i[(i+1)*BOUND_BITS-1];
      present        = present | {LANES{1'b1}} << in_firsts_i[i*BOUND_BITS+:BOUND_BITS] &
                                 ~({LANES{1'b1}} << in_stops_i[i*BOUND_BITS+:BOUND_BITS]);
    end
  end

  // A step with no edge does not wait for the line, and so must not show it when it comes.
  wire        needs_line = reads_i && |has_edges;
  wire        may_move = has_room_i && (line_valid_i || !needs_line);
  wire        moves = in_valid_i && in_ready_o;
  wire [63:0] lines = {32'd0, block_beats_i} << $clog2(BEAT_BITS / 32) >> $clog2(LANES);
  wire        unused = &{1'b0, line_data_i, lines[63:32]};

  always @(posedge clk_i) begin
    {starts_q, read_o, write_o} <= {start_i, starts_q && reads_i, starts_q && writes_i};
    offset_q  <= block_neighbors_i - neighbors_i;
    address_o <= records_i + (offset_q << GROWTH);
    beats_o   <= block_beats_i << GROWTH;
    lines_o   <= lines[31:0];
    drains_q  <= !start_i && (drains_q || (moves && in_last_i));
    if (reset_i) {starts_q, read_o, write_o, drains_q} <= 4'd0;
  end

  genvar j;
  for (j = 0; j < LANES; j = j + 1) begin : g_lane
    wire [RECORD_BITS-1:0] record = needs_line ? line_data_i[j*STRIDE+:RECORD_BITS] : {RECORD_BITS{1'b0}};
    assign out_weights_o[j*EDGE_BITS+:EDGE_BITS] = {present[j], record, in_weights_i[j*WEIGHT_BITS+:WEIGHT_BITS]};
  end

  assign {out_valid_o, in_ready_o} = {in_valid_i && may_move, out_ready_i && may_move};
  assign line_ready_o = drains_q || (moves && |reaches_end);
  assign {out_vertices_o, out_firsts_o, out_stops_o} = {in_vertices_i, in_firsts_i, in_stops_i};
  assign {out_ends_o, out_continued_o, out_owners_o, out_last_o} = {in_ends_i, in_continued_i, in_owners_i, in_last_i};
endmodule
