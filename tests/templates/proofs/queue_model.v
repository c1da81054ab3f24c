// What a buffer should hold: the items that it has accepted and not yet given up, oldest first.
module queue_model #(
  parameter WIDTH    = 1,
  parameter CAPACITY = 2
) (
  input  wire                      clk_i,
  input  wire                      reset_i,
  input  wire                      push_i,
  input  wire [WIDTH-1:0]          data_i,
  input  wire                      pop_i,
  output reg  [3:0]                count_o,
  output reg  [CAPACITY*WIDTH-1:0] items_o
);
  integer place;

  always @(posedge clk_i) begin
    count_o <= reset_i ? 4'd0 : count_o + push_i - pop_i;
    if (pop_i) items_o <= items_o >> WIDTH;
    for (place = 0; place < CAPACITY; place = place + 1) begin
      if (push_i && place == count_o - pop_i) items_o[place*WIDTH+:WIDTH] <= data_i;
    end
  end
endmodule
