// Module 1. Counts out a block's rows of slots. Vertices cannot be stalled after module 14, so a row sets out only when
// the result writer has room for it.
module em_vertex_source #(
  parameter VERTICES = 4  // Vertex lanes.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The block. The others stand still from start_i until it ends.
  input  wire        start_i,       // A pulse.
  input  wire [31:0] first_row_i,   // Where the count begins.
  input  wire [31:0] rows_i,        // How many are counted; at least 1.
  // Two counts from the result writer. Once as many rows have left as either, the next waits.
  input  wire [63:0] row_limits_i,

  // Rows.
  output wire                   out_valid_o,
  input  wire                   out_ready_i,
  output wire                   out_last_o,  // Set on the block's last item.
  output wire [VERTICES*32-1:0] out_slots_o  // Each vertex lane's slot.
);
  localparam ROW_SHIFT = $clog2(VERTICES);

  if (VERTICES != 1 << ROW_SHIFT) begin : g_bad_vertices VERTICES_must_be_a_power_of_2 stop (); end

  reg        counting_q;
  reg [31:0] sent_q;
  reg [31:0] row_q;

  always @(posedge clk_i) begin
    if (start_i) begin
      counting_q <= 1'b1;
      sent_q     <= 32'd0;
      row_q      <= first_row_i;
    end else if (out_valid_o && out_ready_i) begin
      counting_q <= !out_last_o;
      sent_q     <= sent_q + 32'd1;
      row_q      <= row_q + 32'd1;
    end
    if (reset_i) counting_q <= 1'b0;
  end

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    localparam [31:0] LANE = i;
    assign out_slots_o[i*32+:32] = row_q << ROW_SHIFT | LANE;
  end

  assign out_last_o  = sent_q + 32'd1 == rows_i;
  assign out_valid_o = counting_q && sent_q != row_limits_i[31:0] && sent_q != row_limits_i[63:32];
endmodule
