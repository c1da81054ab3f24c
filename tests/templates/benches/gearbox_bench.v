// Both streams are the same endless run of words.
module gearbox_bench;
  parameter IN_BITS = 512;
  parameter OUT_BITS = 192;

  wire clk, reset, offer, accept, in_ready, out_valid;
  wire [OUT_BITS-1:0] out_data;
  reg in_valid = 1'b0;
  integer sent = 0, taken = 0;

  function [IN_BITS+OUT_BITS-1:0] words_from(input integer first);
    integer word;
    for (word = 0; word < (IN_BITS + OUT_BITS) / 32; word = word + 1)
      words_from[word*32+:32] = (first + word) * 32'h9e3779b1;
  endfunction

  wire [IN_BITS-1:0] in_data = in_valid ? words_from(sent * IN_BITS / 32) : {IN_BITS{1'bx}};
  wire [OUT_BITS-1:0] expected = words_from(taken * OUT_BITS / 32);

  bench_pace pace (
    .clk_o(clk), .reset_o(reset), .offer_o(offer), .accept_o(accept),
    .checked_i(out_valid), .right_i(out_data == expected));

  em_gearbox #(.IN_BITS(IN_BITS), .OUT_BITS(OUT_BITS)) gearbox (
    .clk_i(clk), .reset_i(reset), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_data_i(in_data),
    .out_valid_o(out_valid), .out_ready_i(accept), .out_data_o(out_data));

  always @(posedge clk) if (!reset) begin
    if (!in_valid || in_ready) in_valid <= offer;
    sent  <= sent + (in_valid && in_ready);
    taken <= taken + (out_valid && accept);
  end
endmodule
