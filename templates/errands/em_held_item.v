// Holds the low bits of the last item that came, for the controller to read.
module em_held_item #(
  parameter WIDTH  = 32,  // Those bits.
  parameter STRIDE = 512  // All of an item's.
) (
  input  wire clk_i,

  input  wire              item_valid_i,
  output wire              item_ready_o,
  input  wire [STRIDE-1:0] item_data_i,

  output reg  [WIDTH-1:0]  value_o
);
  if (WIDTH > STRIDE) begin : g_bad_stride STRIDE_must_be_at_least_WIDTH stop (); end

  wire unused = &{1'b0, item_data_i};

  always @(posedge clk_i) if (item_valid_i) value_o <= item_data_i[WIDTH-1:0];

  assign item_ready_o = 1'b1;
endmodule
