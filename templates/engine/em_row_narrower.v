// Cuts a listed row's offsets down to the lanes from its first wanted one to its last, and names the lines that those
// edges lie in. The offsets are then renumbered as if the lines of all the rows since start_i lay end to end, which is
// how they will arrive. Takes three enabled cycles.
module em_row_narrower #(
  parameter VERTICES  = 4,  // Vertex lanes.
  parameter LANE_BITS = 4   // The low bits of an offset, which give its lane.
) (
  input  wire clk_i,
  input  wire enable_i,             // Moves all three stages on.
  input  wire start_i,              // A pulse as a block begins.
  input  wire listed_i,             // Otherwise offsets pass unchanged, and no lines are named.
  input  wire third_stage_fills_i,  // The second stage holds a row.

  // A row.
  input  wire [VERTICES-1:0]     wanted_i,   // The lanes whose edges are to be read.
  input  wire [VERTICES*32+31:0] offsets_i,  // Vertex i's edges lie from offset i up to offset i + 1.

  // The row, narrowed.
  output reg  [VERTICES*32+31:0] offsets_o,     // Renumbered.
  output reg  [31:0]             first_line_o,  // In memory.
  output reg  [31:0]             lines_o        // How many to fetch from there; may be 0.
);
  if (LANE_BITS < 1) begin : g_bad_lane_bits LANE_BITS_must_be_at_least_1 stop (); end

  // Offset j lies before every wanted lane, or after them all.
  wire [VERTICES:0] leading, trailing;
  reg  [31:0]       low, high;

  genvar j;
  for (j = 0; j <= VERTICES; j = j + 1) begin : g_offset
    wire [VERTICES-1:0] below = ~({VERTICES{1'b1}} << j);
    assign leading[j]  = ~|(wanted_i & below);
    assign trailing[j] = ~|(wanted_i & ~below);
  end

  integer i;
  always @* begin
    low  = 32'd0;
    high = 32'd0;
    for (i = 0; i < VERTICES; i = i + 1) begin
      low  = low | (offsets_i[i*32+:32] & {32{wanted_i[i] && leading[i]}});
      high = high | (offsets_i[(i+1)*32+:32] & {32{wanted_i[i] && trailing[i+1]}});
    end
  end

  reg [VERTICES:0]       leading_q, trailing_q;
  reg [31:0]             low_q, high_q;
  reg [VERTICES*32+31:0] offsets_q, clamped_q;
  reg                    empty_q;
  reg [31:0]             first_line_q, line_count_q, lines_so_far_q;

  wire [31:0] shift = listed_i ? (lines_so_far_q - first_line_q) << LANE_BITS : 32'd0;

  integer k;
  always @(posedge clk_i) begin
    if (enable_i) begin
      {leading_q, trailing_q, low_q, high_q, offsets_q} <= {leading, trailing, low, high, offsets_i};

      for (k = 0; k <= VERTICES; k = k + 1) begin
        clamped_q[k*32+:32] <= leading_q[k] ? low_q : trailing_q[k] ? high_q : offsets_q[k*32+:32];
      end
      empty_q      <= !listed_i || low_q == high_q;
      first_line_q <= low_q >> LANE_BITS;
      line_count_q <= (high_q >> LANE_BITS) - (low_q >> LANE_BITS) + {31'd0, |high_q[LANE_BITS-1:0]};

      for (k = 0; k <= VERTICES; k = k + 1) begin
        offsets_o[k*32+:32] <= listed_i && empty_q ? lines_so_far_q << LANE_BITS : clamped_q[k*32+:32] + shift;
      end
      {lines_o, first_line_o} <= {empty_q ? 32'd0 : line_count_q, first_line_q};
      if (third_stage_fills_i && !empty_q) lines_so_far_q <= lines_so_far_q + line_count_q;
    end
    if (start_i) lines_so_far_q <= 32'd0;
  end
endmodule
