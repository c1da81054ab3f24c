// What a traversal still has to look at.
//
// The frontier is the vertices that the last sweep changed. A sweep that pushes lists them one by one; module 9 returns
// their neighbours as targets, and each becomes a mark on the pipeline that owns it. The sweep after that lists the
// marked rows.
module em_active_set #(
  parameter LISTS     = 0,    // 0 leaves all of this out.
  parameter VERTICES  = 4,    // Vertex lanes.
  parameter LANES     = 16,   // Edge lanes.
  parameter SLOT_BITS = 19,   // Of a vertex's place on chip.
  parameter PIPELINES = 1,    // In the engine.
  parameter PIPELINE  = 0,    // This one's number.
  parameter FRONTIER  = 2048  // The changed vertices that each vertex lane can remember.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep.
  input  wire        start_i,   // A pulse.
  input  wire        listed_i,  // It takes its rows from here.
  input  wire        pushes_i,  // Those are the frontier's, and not the marked ones.
  input  wire [31:0] rows_i,    // Of the graph.
  output wire        idle_o,    // Every target has become a mark.

  // Module 17's vertices.
  input  wire                          changes_valid_i,
  input  wire [VERTICES*SLOT_BITS-1:0] changes_slots_i,    // Each lane's vertex.
  input  wire [VERTICES-1:0]           changes_changed_i,  // The lanes whose vertex has changed.

  // The frontier's neighbours, from module 9.
  input  wire                       targets_valid_i,
  output wire                       targets_ready_o,
  input  wire [LANES*SLOT_BITS-1:0] targets_slots_i,    // Each edge lane's neighbour.
  input  wire [LANES-1:0]           targets_present_i,  // The lanes that hold an edge.

  // Those neighbours one at a time, for every pipeline.
  output wire                 mark_valid_o,
  output wire [SLOT_BITS-1:0] mark_slot_o,

  // Every pipeline's marks.
  input  wire [PIPELINES-1:0]           marks_valid_i,
  input  wire [PIPELINES*SLOT_BITS-1:0] marks_slot_i,

  // The rows for module 1.
  output wire                list_valid_o,
  input  wire                list_ready_i,
  output wire [31:0]         list_row_o,     // The row's number.
  output wire [VERTICES-1:0] list_wanted_o,  // The lanes whose edges are to be read.
  output wire                list_last_o     // The list ends, and this item names no row.
);
  localparam ROW_SHIFT = $clog2(VERTICES * PIPELINES);
  localparam ROW_BITS  = SLOT_BITS - ROW_SHIFT;

  if (VERTICES * PIPELINES != 1 << ROW_SHIFT) begin : g_bad_row a_row_must_have_a_power_of_2_of_slots stop (); end

  genvar i;
  if (LISTS == 0) begin : g_absent
    assign {idle_o, targets_ready_o, mark_valid_o, list_valid_o} = 4'b1100;
    assign {mark_slot_o, list_row_o, list_wanted_o, list_last_o} = {(SLOT_BITS + VERTICES + 33){1'b0}};
    wire unused = &{1'b0, clk_i, reset_i, start_i, listed_i, pushes_i, rows_i, changes_valid_i, changes_slots_i,
                    changes_changed_i, targets_valid_i, targets_slots_i, targets_present_i, marks_valid_i,
                    marks_slot_i, list_ready_i};
  end else begin : g_present
    reg                           listing_q;
    wire [VERTICES-1:0]           waiting;
    wire [VERTICES-1:0]           chosen = waiting & (~waiting + 1'b1);
    wire [VERTICES*ROW_BITS-1:0]  frontier_rows;
    wire [PIPELINES-1:0]          mine;
    wire [PIPELINES*ROW_BITS-1:0] marked_rows;
    wire                          cleared, dirty_valid, dirty_exhausted;
    wire [31:0]                   dirty_row;

    for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
      wire unused_room;
      em_fifo #(.WIDTH(ROW_BITS), .DEPTH(FRONTIER)) frontier (
        .clk_i(clk_i), .reset_i(reset_i || (start_i && !pushes_i)),
        .in_valid_i(changes_valid_i && changes_changed_i[i]), .in_ready_o(unused_room),
        .in_data_i(changes_slots_i[i*SLOT_BITS+ROW_SHIFT+:ROW_BITS]),
        .out_valid_o(waiting[i]), .out_ready_i(listing_q && pushes_i && list_ready_i && chosen[i]),
        .out_data_o(frontier_rows[i*ROW_BITS+:ROW_BITS]));
    end

    for (i = 0; i < PIPELINES; i = i + 1) begin : g_marker
      wire [31:0] slot = {{(32 - SLOT_BITS){1'b0}}, marks_slot_i[i*SLOT_BITS+:SLOT_BITS]};
      assign mine[i] = marks_valid_i[i] && ((slot >> $clog2(VERTICES)) & (PIPELINES - 1)) == PIPELINE;
      assign marked_rows[i*ROW_BITS+:ROW_BITS] = slot[ROW_SHIFT+:ROW_BITS];
    end

    em_dirty_rows #(.WRITERS(PIPELINES), .ROW_BITS(ROW_BITS)) dirty (
      .clk_i(clk_i), .reset_i(reset_i), .ready_o(cleared), .mark_i(mine), .marked_rows_i(marked_rows),
      .start_i(start_i && listed_i && !pushes_i), .rows_i(rows_i),
      .row_valid_o(dirty_valid), .row_ready_i(list_ready_i), .row_o(dirty_row), .exhausted_o(dirty_exhausted));

    reg  [LANES-1:0]           pending_q, next_q;
    reg  [LANES*SLOT_BITS-1:0] targets_q, next_targets_q;
    reg                        mark_valid_q;
    reg  [SLOT_BITS-1:0]       mark_q;
    wire [LANES-1:0]           lowest = pending_q & (~pending_q + 1'b1);
    reg  [SLOT_BITS-1:0]       target;
    reg  [ROW_BITS-1:0]        frontier_row;

    integer lane;
    always @* begin
      target       = {SLOT_BITS{1'b0}};
      frontier_row = {ROW_BITS{1'b0}};
      for (lane = 0; lane < LANES; lane = lane + 1) begin
        target = target | (next_targets_q[lane*SLOT_BITS+:SLOT_BITS] & {SLOT_BITS{next_q[lane]}});
      end
      for (lane = 0; lane < VERTICES; lane = lane + 1) begin
        frontier_row = frontier_row | (frontier_rows[lane*ROW_BITS+:ROW_BITS] & {ROW_BITS{chosen[lane]}});
      end
    end

    wire last = pushes_i ? ~|waiting : dirty_exhausted;

    always @(posedge clk_i) begin
      if (targets_valid_i && targets_ready_o) {pending_q, targets_q} <= {targets_present_i, targets_slots_i};
      else if (cleared) pending_q <= pending_q & ~lowest;
      if (|pending_q) next_targets_q <= targets_q;
      next_q       <= cleared ? lowest : {LANES{1'b0}};
      mark_valid_q <= |next_q;
      mark_q       <= target;

      if (start_i) listing_q <= listed_i;
      else if (list_ready_i && last) listing_q <= 1'b0;
      if (reset_i) {listing_q, mark_valid_q, pending_q, next_q} <= {(2 * LANES + 2){1'b0}};
    end

    wire unused = &{1'b0, changes_slots_i};

    assign targets_ready_o = ~|pending_q;
    assign idle_o          = !targets_valid_i && ~|pending_q && ~|next_q && (cleared || !pushes_i);
    assign mark_valid_o    = mark_valid_q;
    assign mark_slot_o     = mark_q;
    assign list_valid_o    = listing_q && (pushes_i || dirty_valid || last);
    assign list_row_o      = pushes_i ? {{(32 - ROW_BITS){1'b0}}, frontier_row} : dirty_row;
    assign list_wanted_o   = pushes_i ? chosen : {VERTICES{!last}};
    assign list_last_o     = last;
  end
endmodule
