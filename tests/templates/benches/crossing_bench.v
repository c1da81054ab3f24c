// Items leave in order, and stay until they are taken. They enter on a clock whose half period is 10.
module crossing_bench;
  parameter DEPTH = 4;
  parameter HALF_PERIOD = 7;  // Of the clock on which they leave.

  wire beat, reset, offer, accept, in_ready, out_valid;
  wire [31:0] out_data;
  reg in_clk = 1'b0, out_clk = 1'b0, in_valid = 1'b0, was_stalled = 1'b0, resets = 1'b1, is_right = 1'b1, checked = 1'b0;
  reg [31:0] sent = 0, taken = 0;

  always #10 in_clk = !in_clk;
  always #HALF_PERIOD out_clk = !out_clk;
  initial #200 resets = 1'b0;

  bench_pace #(.ITEMS(20000)) pace (
    .clk_o(beat), .reset_o(reset), .offer_o(offer), .accept_o(accept), .checked_i(checked), .right_i(is_right));

  em_crossing_fifo #(.WIDTH(32), .DEPTH(DEPTH)) fifo (
    .in_clk_i(in_clk), .in_reset_i(resets), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_data_i(sent),
    .out_clk_i(out_clk), .out_reset_i(resets), .out_valid_o(out_valid), .out_ready_i(accept), .out_data_o(out_data));

  always @(posedge in_clk) if (!resets) begin
    if (!in_valid || in_ready) in_valid <= offer;
    sent <= sent + (in_valid && in_ready);
  end

  always @(posedge out_clk) if (!resets) begin
    checked     <= out_valid || was_stalled;
    is_right    <= out_valid && taken < sent && out_data == taken;
    taken       <= taken + (out_valid && accept);
    was_stalled <= out_valid && !accept;
  end
endmodule
