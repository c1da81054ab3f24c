// Bursts cover each range exactly, are as long as they may be, and carry into the address's high word.
module burst_bench;
  parameter BURST = 8;

  wire clk, reset, offer, accept, valid;
  wire [71:0] burst;
  reg [63:0] base = 64'd0, address = 64'd0;
  reg [31:0] beats = 0, left = 0;

  wire        start = !reset && offer && left == 0;
  wire [31:0] room = BURST - address[31:6] % BURST;
  wire [31:0] length = left < room ? left : room;

  bench_pace pace (
    .clk_o(clk), .reset_o(reset), .offer_o(offer), .accept_o(accept),
    .checked_i(valid), .right_i(left != 0 && burst == {length[7:0] - 8'd1, address}));

  em_burst_counter #(.BURST(BURST)) counter (
    .clk_i(clk), .reset_i(reset), .start_i(start), .range_i({beats, base}),
    .burst_valid_o(valid), .burst_ready_i(accept), .burst_data_o(burst));

  always @(posedge clk) begin
    base  <= {$random, 32'hfffff000 | ($random & 32'hfc0)};
    beats <= {$random} % (($random & 7) == 0 ? 100 : 3 * BURST);
    if (start) begin
      address <= base;
      left    <= beats;
    end else if (!reset && valid && accept) begin
      address <= address + 64 * length;
      left    <= left - length;
    end
  end
endmodule
