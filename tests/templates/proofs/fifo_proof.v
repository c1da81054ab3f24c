// Whatever its neighbours do, a FIFO behaves as fifo_contract.v does.
module fifo_proof (
  input wire clk,
  input wire reset,
  input wire in_valid,
  input wire in_data,
  input wire out_ready
);
  wire in_ready, out_valid, out_data, should_be_ready, should_be_valid, oldest;
  reg  was_reset = 1'b0;

  em_fifo #(.WIDTH(1), .DEPTH(4)) fifo (
    .clk_i(clk), .reset_i(reset), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_data_i(in_data),
    .out_valid_o(out_valid), .out_ready_i(out_ready), .out_data_o(out_data));
  fifo_contract #(.WIDTH(1), .DEPTH(4)) contract (
    .clk_i(clk), .reset_i(reset), .in_valid_i(in_valid), .in_ready_o(should_be_ready), .in_data_i(in_data),
    .out_valid_o(should_be_valid), .out_ready_i(out_ready), .out_data_o(oldest));

  // Flattening joins these to the signals of the same names. Induction needs them to agree with the contract's.
  (* hierconn *) wire [3:0] \contract.count ;
  (* hierconn *) wire [4:0] \contract.items ;
  (* hierconn *) wire [2:0] \fifo.stored_q ;
  (* hierconn *) wire [1:0] \fifo.write_q , \fifo.read_q ;
  (* hierconn *) wire       \fifo.g_distributed.entries[3] , \fifo.g_distributed.entries[2] ,
                            \fifo.g_distributed.entries[1] , \fifo.g_distributed.entries[0] ;
  wire [3:0] entries = {\fifo.g_distributed.entries[3] , \fifo.g_distributed.entries[2] ,
                        \fifo.g_distributed.entries[1] , \fifo.g_distributed.entries[0] };
  wire [3:0] stored = {entries, entries} >> \fifo.read_q ;
  wire [4:0] held = out_valid ? {stored, out_data} : {1'b0, stored};
  wire [4:0] unused = 5'b11111 << \contract.count ;
  wire [1:0] distance = \fifo.write_q - \fifo.read_q ;

  always @(posedge clk) if (reset) was_reset <= 1'b1;

  always @* if (was_reset) begin
    assert (in_ready == should_be_ready && out_valid == should_be_valid);
    if (out_valid) assert (out_data == oldest);

    assert (\fifo.stored_q <= (out_valid ? 4 : 1) && distance == \fifo.stored_q [1:0]);
    assert (\contract.count == \fifo.stored_q + out_valid && (held | unused) == (\contract.items | unused));
  end
endmodule
