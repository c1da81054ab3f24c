// What em_fifo promises: it takes an item whenever it holds fewer than DEPTH + 1, and shows the oldest from two cycles
// after its arrival until it is taken.
module fifo_contract #(
  parameter WIDTH = 1,
  parameter DEPTH = 4
) (
  input  wire             clk_i,
  input  wire             reset_i,
  input  wire             in_valid_i,
  output wire             in_ready_o,
  input  wire [WIDTH-1:0] in_data_i,
  output reg              out_valid_o,
  input  wire             out_ready_i,
  output wire [WIDTH-1:0] out_data_o
);
  wire [3:0]                 count;
  wire [(DEPTH+1)*WIDTH-1:0] items;
  wire                       pop = out_valid_o && out_ready_i;

  queue_model #(.WIDTH(WIDTH), .CAPACITY(DEPTH + 1)) model (
    .clk_i(clk_i), .reset_i(reset_i), .push_i(in_valid_i && in_ready_o), .data_i(in_data_i), .pop_i(pop),
    .count_o(count), .items_o(items));

  always @(posedge clk_i) out_valid_o <= !reset_i && count > pop;

  assign in_ready_o = count <= DEPTH;
  assign out_data_o = items[WIDTH-1:0];
endmodule
