// A buffer shows its items in order, and goes on showing one until it is taken. DEPTH 2 is the skid buffer.
module buffer_bench;
  parameter WIDTH = 8;
  parameter DEPTH = 2;

  wire clk, reset, offer, accept, in_ready, out_valid;
  wire [WIDTH-1:0] out_data;
  reg in_valid = 1'b0, was_stalled = 1'b0;
  reg [31:0] sent = 0, taken = 0;

  function [WIDTH-1:0] item(input [31:0] number);
    item = {(WIDTH + 31) / 32{number * 32'h9e3779b1}} >> (WIDTH < 16 ? 16 : 0);
  endfunction

  wire [WIDTH-1:0] in_data = in_valid ? item(sent) : {WIDTH{1'bx}};

  bench_pace #(.ITEMS(3000)) pace (
    .clk_o(clk), .reset_o(reset), .offer_o(offer), .accept_o(accept),
    .checked_i(out_valid || was_stalled), .right_i(out_valid && taken < sent && out_data == item(taken)));

  if (DEPTH == 2) begin : g_skid
    em_skid_buffer #(.WIDTH(WIDTH)) buffer (
      .clk_i(clk), .reset_i(reset), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_data_i(in_data),
      .out_valid_o(out_valid), .out_ready_i(accept), .out_data_o(out_data));
  end else begin : g_fifo
    em_fifo #(.WIDTH(WIDTH), .DEPTH(DEPTH)) buffer (
      .clk_i(clk), .reset_i(reset), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_data_i(in_data),
      .out_valid_o(out_valid), .out_ready_i(accept), .out_data_o(out_data));
  end

  always @(posedge clk) if (!reset) begin
    if (!in_valid || in_ready) in_valid <= offer;
    sent        <= sent + (in_valid && in_ready);
    taken       <= taken + (out_valid && accept);
    was_stalled <= out_valid && !accept;
  end
endmodule
