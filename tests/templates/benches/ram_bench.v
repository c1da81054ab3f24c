// A read gives what a plain array held, however its two steps are spread. Addresses cluster at a few places all over
// the RAM, so that reads meet writes, and items their neighbours in a word.
module ram_bench;
  parameter WIDTH = 32;
  parameter DEPTH = 20000;
  parameter ULTRA = 1;
  localparam BITS = $clog2(DEPTH);

  wire clk, reset, writes, steps;
  wire [WIDTH-1:0] data;
  reg [WIDTH-1:0] plain[0:DEPTH-1];
  reg [WIDTH-1:0] written, read, expected;
  reg [BITS-1:0] write_address = 0, read_address = 0;

  function [BITS-1:0] address(input [31:0] lot);
    address = (lot[4:0] * (DEPTH / 32) + lot[10:8]) % DEPTH;
  endfunction

  bench_pace #(.ITEMS(3000)) pace (
    .clk_o(clk), .reset_o(reset), .offer_o(writes), .accept_o(steps),
    .checked_i(^expected !== 1'bx), .right_i(data == expected));

  em_ram #(.WIDTH(WIDTH), .DEPTH(DEPTH), .ADDRESS_BITS(BITS), .ULTRA(ULTRA)) ram (
    .clk_i(clk), .write_i(writes), .write_address_i(write_address), .data_i(written),
    .read_i(steps), .read_address_i(read_address), .advance_i(steps), .data_o(data));

  always @(posedge clk) begin
    if (writes) plain[write_address] <= written;
    if (steps) {expected, read} <= {read, plain[read_address]};
    {write_address, read_address} <= {address($random), address($random)};
    written <= {$random, $random, $random};
  end
endmodule
