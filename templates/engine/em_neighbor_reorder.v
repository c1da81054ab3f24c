// Module 12. Restores line order. Each lane's answers arrive in order but at their own pace; a line leaves when every
// lane that its `order` entry names has one.
module em_neighbor_reorder #(
  parameter LANES      = 16,  // Edge lanes.
  parameter VALUE_BITS = 32,  // Of what neighbours read of a vertex.
  parameter DEPTH      = 32   // At most DEPTH + 1 lines are ever in flight.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // An entry for each line, from module 9.
  input  wire             order_valid_i,
  output wire             order_ready_o,
  input  wire [LANES-1:0] order_present_i,  // The lanes that will be answered.

  // The cache's answers.
  input  wire                        in_valid_i,
  input  wire [LANES*VALUE_BITS-1:0] in_values_i,   // Each edge lane's neighbour's value.
  input  wire [LANES-1:0]            in_present_i,  // The lanes that have one.

  // Whole lines. Lanes that were not named hold anything.
  output wire                        out_valid_o,
  input  wire                        out_ready_i,
  output wire [LANES*VALUE_BITS-1:0] out_data_o  // Each edge lane's neighbour's value.
);
  wire [LANES-1:0] answered;
  wire             complete = &(answered | ~order_present_i);

  genvar j;
  for (j = 0; j < LANES; j = j + 1) begin : g_lane
    wire unused_room;
    em_fifo #(.WIDTH(VALUE_BITS), .DEPTH(DEPTH)) queue (
      .clk_i(clk_i), .reset_i(reset_i),
      .in_valid_i(in_valid_i && in_present_i[j]), .in_ready_o(unused_room),
      .in_data_i(in_values_i[j*VALUE_BITS+:VALUE_BITS]),
      .out_valid_o(answered[j]), .out_ready_i(out_valid_o && out_ready_i && order_present_i[j]),
      .out_data_o(out_data_o[j*VALUE_BITS+:VALUE_BITS]));
  end

  assign out_valid_o   = order_valid_i && complete;
  assign order_ready_o = out_ready_i && complete;
endmodule
