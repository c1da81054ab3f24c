// Bursts cover each range exactly, are as long as they may be, and carry into the address's high word.
module burst_bench;
  parameter BURST = 8;
  parameter BEAT_BITS = 512;
  localparam BYTES = BEAT_BITS / 8;
  localparam [31:0] LAST_BYTE = BYTES - 1;

  wire clk, reset, offer, accept, valid;
  wire [71:0] burst;
  reg [63:0] base = 64'd0, address = 64'd0;
  reg [31:0] beats = 0, left = 0;

  wire        start = !reset && offer && left == 0;
  wire [31:0] room = BURST - address[31:0] / BYTES % BURST;
  wire [31:0] length = left < room ? left : room;

  bench_pace pace (
    .clk_o(clk), .reset_o(reset), .offer_o(offer), .accept_o(accept),
    .checked_i(valid), .right_i(left != 0 && burst == {length[7:0] - 8'd1, address}));

  em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) counter (
    .clk_i(clk), .reset_i(reset), .start_i(start), .address_i(base), .beats_i(beats),
    .burst_valid_o(valid), .burst_ready_i(accept), .burst_address_o(burst[63:0]), .burst_length_o(burst[71:64]));

  always @(posedge clk) begin
    base  <= {$random, 32'hfffff000 | ($random & ~LAST_BYTE)};
    beats <= {$random} % (($random & 7) == 0 ? 100 : 3 * BURST);
    if (start) begin
      address <= base;
      left    <= beats;
    end else if (!reset && valid && accept) begin
      address <= address + BYTES * length;
      left    <= left - length;
    end
  end
endmodule
