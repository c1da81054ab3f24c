// Turns words of marks into visits, one for each marked granule and one a cycle. Every user gets every visit, from a
// queue of its own, so that reads can run ahead of the update and writes can follow it.
module em_walk #(
  parameter USERS  = 5,  // Of the visits.
  parameter VISITS = 32  // That each one's queue holds.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire [3:0] shift_i,  // A granule has 2^shift_i steps.

  // As em_marks gives them.
  input  wire        word_valid_i,
  output wire        word_ready_o,
  input  wire [63:0] word_marks_i,
  input  wire [15:0] word_number_i,
  input  wire        word_last_i,

  output wire [USERS-1:0]    visit_valid_o,
  input  wire [USERS-1:0]    visit_ready_i,
  output wire [USERS*32-1:0] visit_step_o,  // The granule's first.
  output wire [USERS-1:0]    visit_last_o
);
  if (USERS < 1) begin : g_bad_users USERS_must_be_at_least_1 stop (); end

  reg [63:0] marks_q, lowest_q;
  reg [15:0] number_q, lowest_number_q;
  reg [21:0] granule_q;
  reg [2:0]  full_q, last_q;  // Of the three stages.

  wire [7:0]       any, several;
  wire [63:0]      has_lower;
  wire [USERS-1:0] has_room;
  wire             moves = &has_room;
  wire             has_more = full_q[0] && |several;

  // In groups of eight, which is quicker than a borrow through all 64.
  genvar g, b;
  for (g = 0; g < 8; g = g + 1) begin : g_group
    wire [7:0] group = marks_q[8*g+:8];
    wire [7:0] lower_here;
    wire       lower_group = |(any & ~(8'hff << g));
    for (b = 0; b < 8; b = b + 1) begin : g_bit
      assign lower_here[b] = |(group & ~(8'hff << b));
    end
    assign any[g]            = |group;
    assign several[g]        = |(group & lower_here) || (any[g] && lower_group);
    assign has_lower[8*g+:8] = lower_here | {8{lower_group}};
  end

  wire [5:0] position = {|(lowest_q & {1{{32{1'b1}}, 32'd0}}), |(lowest_q & {2{32'hffff0000}}), |(lowest_q & {4{16'hff00}}),
                         |(lowest_q & {8{8'hf0}}), |(lowest_q & {16{4'hc}}), |(lowest_q & {32{2'b10}})};

  always @(posedge clk_i) begin
    if (moves) begin
      marks_q <= has_more ? marks_q & has_lower : word_marks_i;
      if (!has_more) {full_q[0], last_q[0], number_q} <= {word_valid_i, word_last_i, word_number_i};
      {lowest_q, lowest_number_q} <= {marks_q & ~has_lower, number_q};
      granule_q   <= {lowest_number_q, position};
      full_q[2:1] <= full_q[1:0];
      last_q[2:1] <= {last_q[1], last_q[0] && !has_more};
    end
    if (reset_i) full_q <= 3'd0;
  end

  for (g = 0; g < USERS; g = g + 1) begin : g_user
    em_fifo #(.WIDTH(33), .DEPTH(VISITS)) queue (
      .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(full_q[2] && moves), .in_ready_o(has_room[g]),
      .in_data_i({last_q[2], {10'd0, granule_q} << shift_i}),
      .out_valid_o(visit_valid_o[g]), .out_ready_i(visit_ready_i[g]),
      .out_data_o({visit_last_o[g], visit_step_o[g*32+:32]}));
  end

  assign word_ready_o = moves && !has_more;
endmodule
