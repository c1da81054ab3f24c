// However the lanes' answers are timed, a line leaves just when each lane that it names has had one for two cycles,
// with each such lane's oldest answer, and it takes nothing from the others. No lane is sent more than it has room for.
// Its queues are fifo_contract.v, which fifo_proof.v shows to behave as em_fifo does.
module reorder_proof (
  input wire       clk,
  input wire       reset,
  input wire       order_valid,
  input wire [1:0] order,
  input wire       in_valid,
  input wire [1:0] offered,
  input wire [1:0] answers,
  input wire       out_ready
);
  wire       order_ready, out_valid;
  wire [1:0] values, answered;
  wire [7:0] counts;
  wire [9:0] items;
  reg        was_reset = 1'b0;
  reg  [1:0] is_due;

  em_neighbor_reorder #(.LANES(2), .VALUE_BITS(1), .DEPTH(4)) reorder (
    .clk_i(clk), .reset_i(reset), .order_valid_i(order_valid), .order_ready_o(order_ready), .order_present_i(order),
    .in_valid_i(in_valid), .in_values_i(answers), .in_present_i(answered), .out_valid_o(out_valid),
    .out_ready_i(out_ready), .out_data_o(values));

  genvar j;
  for (j = 0; j < 2; j = j + 1) begin : g_lane
    wire leaves = out_valid && out_ready && order[j];

    assign answered[j] = offered[j] && counts[4*j+:4] < 5;
    queue_model #(.CAPACITY(5)) model (
      .clk_i(clk), .reset_i(reset), .push_i(in_valid && answered[j]), .data_i(answers[j]), .pop_i(leaves),
      .count_o(counts[4*j+:4]), .items_o(items[5*j+:5]));

    always @(posedge clk) is_due[j] <= !reset && counts[4*j+:4] > leaves;
    always @* if (was_reset) assert (counts[4*j+:4] <= 5 && (counts[4*j+:4] > 0 || !is_due[j]));
    always @* if (was_reset && out_valid && order[j]) assert (counts[4*j+:4] > 0 && values[j] == items[5*j]);
  end

  // Flattening joins these to the wires of the same names. Induction needs each queue to agree with its model.
  (* hierconn *) wire [3:0] \reorder.g_lane[0].queue.count , \reorder.g_lane[1].queue.count ;
  (* hierconn *) wire [4:0] \reorder.g_lane[0].queue.items , \reorder.g_lane[1].queue.items ;
  (* hierconn *) wire [1:0] \reorder.answered ;
  wire [9:0] queued = {\reorder.g_lane[1].queue.items , \reorder.g_lane[0].queue.items };
  wire [9:0] unused = {5'b11111 << counts[7:4], 5'b11111 << counts[3:0]};

  always @(posedge clk) if (reset) was_reset <= 1'b1;

  always @* if (was_reset) begin
    assert (counts == {\reorder.g_lane[1].queue.count , \reorder.g_lane[0].queue.count });
    assert ((queued | unused) == (items | unused) && is_due == \reorder.answered );
    assert (out_valid == (order_valid && &(is_due | ~order)));
    assert ((order_valid && order_ready) == (out_valid && out_ready));
  end
endmodule
