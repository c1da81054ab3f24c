// Drives a bench: a clock, a reset, and random gaps and stalls whose odds change every 64 cycles. Prints PASS once
// ITEMS have been checked, and FAIL if one is wrong or they stop coming.
module bench_pace #(
  parameter ITEMS = 1000
) (
  output reg  clk_o = 1'b0,
  output reg  reset_o = 1'b1,
  output reg  offer_o = 1'b0,
  output reg  accept_o = 1'b0,
  input  wire checked_i,
  input  wire right_i
);
  integer cycle = 0, items = 0, idle = 0;
  reg [3:0] offer_odds, accept_odds;

  always #1 clk_o = !clk_o;

  // Sixteenths, less one: rare, even, and always.
  function [3:0] odds(input [1:0] choice);
    odds = choice == 2'd0 ? 4'd1 : choice == 2'd1 ? 4'd7 : 4'd15;
  endfunction

  always @(posedge clk_o) begin
    if (cycle % 64 == 0) {offer_odds, accept_odds} = {odds($random), odds($random)};
    offer_o  <= ($random & 15) <= offer_odds;
    accept_o <= ($random & 15) <= accept_odds;
    reset_o  <= cycle < 2;
    cycle = cycle + 1;
    idle = idle + 1;
    if (!reset_o && checked_i !== 1'b0) begin
      if (checked_i !== 1'b1 || right_i !== 1'b1) stop("FAIL: wrong item");
      items = items + 1;
      idle = 0;
    end
    if (items == ITEMS) stop("PASS");
    if (idle == 2000) stop("FAIL: no progress");
  end

  task stop(input [8*20-1:0] verdict);
    begin
      $display("%0s after %0d items", verdict, items);
      $finish;
    end
  endtask
endmodule
