// Module 1. Emits a block's rows of slots, counted or from the active set's list. A list ends with a row of no
// vertices, whose slots lie beyond every graph.
module em_vertex_source #(
  parameter VERTICES   = 4,  // Vertex lanes.
  parameter ROW_SHIFT  = 2,  // A row of the whole engine has 2^ROW_SHIFT slots.
  parameter FIRST_LANE = 0   // Where this pipeline's slots begin in such a row.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The block. The others stand still from start_i until it ends.
  input  wire        start_i,       // A pulse.
  input  wire        listed_i,      // The rows come from the list, and are not counted.
  input  wire [31:0] first_row_i,   // Where the count begins.
  input  wire [31:0] rows_i,        // How many are counted; at least 1.
  // Two counts from the result writer. Once as many rows have left as either, the next waits.
  input  wire [63:0] row_limits_i,

  // The rows that the active set lists.
  input  wire                list_valid_i,
  output wire                list_ready_o,
  input  wire [31:0]         list_row_i,     // The row's number.
  input  wire [VERTICES-1:0] list_wanted_i,  // The lanes whose edges are to be read.
  input  wire                list_last_i,    // The list ends, and this item names no row.

  // Rows.
  output wire                   out_valid_o,
  input  wire                   out_ready_i,
  output wire [VERTICES-1:0]    out_wanted_o,  // The lanes whose edges are to be read.
  output wire                   out_last_o,    // Set on the block's last item.
  output wire [VERTICES*32-1:0] out_slots_o    // Each vertex lane's slot.
);
  if (FIRST_LANE + VERTICES > 1 << ROW_SHIFT) begin : g_bad_lanes the_lanes_must_lie_within_a_row stop (); end

  reg        counting_q;
  reg [31:0] sent_q;
  reg [31:0] row_q;

  wire [31:0] first_slot = !listed_i ? row_q << ROW_SHIFT : list_last_i ? 32'h80000000 : list_row_i << ROW_SHIFT;

  always @(posedge clk_i) begin
    if (start_i) begin
      counting_q <= !listed_i;
      sent_q     <= 32'd0;
      row_q      <= first_row_i;
    end else if (counting_q && out_valid_o && out_ready_i) begin
      counting_q <= !out_last_o;
      sent_q     <= sent_q + 32'd1;
      row_q      <= row_q + 32'd1;
    end
    if (reset_i) counting_q <= 1'b0;
  end

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    localparam [31:0] LANE = FIRST_LANE + i;
    assign out_slots_o[i*32+:32] = first_slot | LANE;
  end

  assign out_wanted_o = listed_i ? list_wanted_i : {VERTICES{1'b1}};
  assign out_last_o   = listed_i ? list_last_i : sent_q + 32'd1 == rows_i;
  assign out_valid_o  = list_valid_i || (counting_q && sent_q != row_limits_i[31:0] && sent_q != row_limits_i[63:32]);
  assign list_ready_o = out_ready_i;
endmodule
