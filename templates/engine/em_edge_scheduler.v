// Module 6. Requests the block's lines of edges, and on each cycle pairs one with the next VERTICES vertices. Its
// requests come from counters that run ahead. Vertices that end in the line leave; the line is left once a vertex
// reaches its end, and is otherwise used again.
//
// A vertex stays in its own vertex lane, each with a queue, so the window slides without a shifter.
module em_edge_scheduler #(
  parameter VERTICES    = 4,    // Vertex lanes.
  parameter LANES       = 16,   // Edge lanes.
  parameter VERTEX_BITS = 51,   // Of a vertex as module 4 packs it.
  parameter OFFSET_BITS = 32,   // Of an offset, which is {line, lane}.
  parameter STREAMS     = 1,    // 1 for neighbours, or 2 with weights.
  parameter BURST       = 16,   // The most beats that one request asks for.
  parameter BEAT_BITS   = 512,  // Of the memory port.
  parameter QUEUE_DEPTH = 4,    // Of each vertex lane's queue.
  // These follow from the others.
  parameter BOUND_BITS  = $clog2(LANES) + 1
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The block, and what to fetch for it.
  input  wire                  start_i,      // A pulse that returns to line 0.
  input  wire                  fetch_i,      // A pulse that starts the ranges.
  input  wire                  flush_i,      // Abandons them.
  input  wire [STREAMS*64-1:0] addresses_i,  // Where each stream's range begins.
  input  wire [STREAMS*32-1:0] beats_i,      // How long each is; 0 for one that is not read.

  // Each stream's requests.
  output wire [STREAMS-1:0]    request_valid_o,
  input  wire [STREAMS-1:0]    request_ready_i,
  output wire [STREAMS*64-1:0] request_address_o,  // In bytes.
  output wire [STREAMS*8-1:0]  request_length_o,   // The beats, less one, as in AXI.

  // Rows with their ranges.
  input  wire                            in_valid_i,
  output wire                            in_ready_o,
  input  wire [VERTICES*VERTEX_BITS-1:0] in_vertices_i,  // The vertex in each vertex lane.
  input  wire                            in_last_i,      // Set on the block's last item.
  input  wire [VERTICES*OFFSET_BITS-1:0] in_begins_i,    // The offset of each vertex's first edge.
  input  wire [VERTICES*OFFSET_BITS-1:0] in_ends_i,      // The offset after its last.

  // Steps: one line, and the vertices that are next.
  output wire                            out_valid_o,
  input  wire                            out_ready_i,
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,   // The vertex in each vertex lane.
  output wire [VERTICES*BOUND_BITS-1:0]  out_firsts_o,     // Each vertex's first edge lane in this line.
  output wire [VERTICES*BOUND_BITS-1:0]  out_stops_o,      // The lane after its last.
  output wire [VERTICES-1:0]             out_ends_o,       // The vertex has no edges in later lines.
  output wire [VERTICES-1:0]             out_continued_o,  // The vertex had edges in earlier lines.
  output wire                            out_new_line_o,   // The step before used another line.
  output wire                            out_last_o        // Set on the block's last item.
);
  localparam LANE_BITS = $clog2(LANES);
  localparam LINE_BITS = OFFSET_BITS - LANE_BITS;
  localparam RANGE_BITS = 1 + VERTEX_BITS + 2 * OFFSET_BITS;
  localparam integer LINE_END = LANES;

  if (LANES < 2 || LINE_BITS < 2) begin : g_bad_lanes an_offset_must_have_a_lane_and_a_line stop (); end

  reg [LINE_BITS-1:0] line_q;
  reg [LINE_BITS-1:0] next_line_q;
  reg                 fresh_q;
  reg [VERTICES-1:0]  finished_q;
  reg [VERTICES-1:0]  continued_q;

  wire [VERTICES-1:0] has_room;
  wire [VERTICES-1:0] present;
  wire [VERTICES-1:0] ends;
  wire [VERTICES-1:0] reaches_line_end;
  wire [VERTICES-1:0] begun;
  wire [VERTICES-1:0] finished;
  wire                step = out_valid_o && out_ready_i;

  genvar i;
  for (i = 0; i < STREAMS; i = i + 1) begin : g_stream
    em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
      .clk_i(clk_i), .reset_i(reset_i || flush_i), .start_i(fetch_i),
      .address_i(addresses_i[i*64+:64]), .beats_i(beats_i[i*32+:32]),
      .burst_valid_o(request_valid_o[i]), .burst_ready_i(request_ready_i[i]),
      .burst_address_o(request_address_o[i*64+:64]), .burst_length_o(request_length_o[i*8+:8]));
  end

  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    wire                 last;
    wire [LINE_BITS-1:0] end_line, begin_line;
    wire [LANE_BITS-1:0] end_lane, begin_lane;

    em_fifo #(.WIDTH(RANGE_BITS), .DEPTH(QUEUE_DEPTH)) queue (
      .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(in_valid_i && in_ready_o), .in_ready_o(has_room[i]),
      .in_data_i({in_last_i, in_vertices_i[i*VERTEX_BITS+:VERTEX_BITS], in_ends_i[i*OFFSET_BITS+:OFFSET_BITS],
                  in_begins_i[i*OFFSET_BITS+:OFFSET_BITS]}),
      .out_valid_o(present[i]), .out_ready_i(step && ends[i]),
      .out_data_o({last, out_vertices_o[i*VERTEX_BITS+:VERTEX_BITS], end_line, end_lane, begin_line, begin_lane}));

    // No waiting vertex ends before the current line, so equality is enough.
    wire ends_inside = present[i] && end_line == line_q;
    wire begins_here = present[i] && begin_line == line_q;
    assign ends[i] = ends_inside || (present[i] && end_line == next_line_q && end_lane == {LANE_BITS{1'b0}});
    assign reaches_line_end[i] = present[i] && !ends_inside;
    assign begun[i]            = begins_here || continued_q[i];
    assign finished[i]         = finished_q[i] || (ends[i] && last);

    assign out_stops_o[i*BOUND_BITS+:BOUND_BITS] = ends_inside ? {1'b0, end_lane} : LINE_END[LANE_BITS:0];
    assign out_firsts_o[i*BOUND_BITS+:BOUND_BITS] =
        begins_here ? {1'b0, begin_lane} : continued_q[i] ? {(LANE_BITS + 1){1'b0}} : LINE_END[LANE_BITS:0];
  end

  always @(posedge clk_i) begin
    if (start_i || reset_i) begin
      line_q      <= {LINE_BITS{1'b0}};
      next_line_q <= {{(LINE_BITS - 1){1'b0}}, 1'b1};
      fresh_q     <= 1'b1;
      finished_q  <= {VERTICES{1'b0}};
      continued_q <= {VERTICES{1'b0}};
    end else if (step) begin
      if (|reaches_line_end) begin
        line_q      <= next_line_q;
        next_line_q <= next_line_q + 1'b1;
      end
      fresh_q     <= |reaches_line_end;
      finished_q  <= finished;
      continued_q <= begun & ~ends;
    end
  end

  assign {out_ends_o, out_continued_o, out_new_line_o, out_last_o} = {ends, continued_q, fresh_q, &finished};
  assign out_valid_o = &(present | finished_q) && |present;
  assign in_ready_o  = &has_room;
endmodule
