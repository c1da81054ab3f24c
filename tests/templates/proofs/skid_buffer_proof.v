// Whatever its neighbours do, a skid buffer shows the oldest item that it holds, and takes one whenever it has room.
module skid_buffer_proof (
  input wire       clk,
  input wire       reset,
  input wire       in_valid,
  input wire [1:0] in_data,
  input wire       out_ready
);
  wire       in_ready, out_valid;
  wire [1:0] out_data;
  wire [3:0] count, items;
  reg        was_reset = 1'b0;

  em_skid_buffer #(.WIDTH(2)) buffer (
    .clk_i(clk), .reset_i(reset), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_data_i(in_data),
    .out_valid_o(out_valid), .out_ready_i(out_ready), .out_data_o(out_data));
  queue_model #(.WIDTH(2), .CAPACITY(2)) model (
    .clk_i(clk), .reset_i(reset), .push_i(in_valid && in_ready), .data_i(in_data), .pop_i(out_valid && out_ready),
    .count_o(count), .items_o(items));

  // Flattening joins this to the register of that name.
  (* hierconn *) wire [1:0] \buffer.spare_q ;

  always @(posedge clk) if (reset) was_reset <= 1'b1;

  always @* if (was_reset) begin
    assert (count <= 2);
    assert (in_ready == (count < 2));
    assert (out_valid == (count > 0));
    if (count > 0) assert (out_data == items[1:0]);
    if (count > 1) assert (\buffer.spare_q == items[3:2]);
  end
endmodule
